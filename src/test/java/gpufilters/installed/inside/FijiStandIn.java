package gpufilters.installed.inside;

import ij.IJ;
import ij.Menus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import net.imagej.patcher.LegacyHooks;
import net.imagej.patcher.LegacyInjector;
import org.scijava.Context;
import org.scijava.command.CommandInfo;
import org.scijava.command.CommandService;
import org.scijava.module.ModuleService;
import org.scijava.thread.ThreadService;

/**
 * What Fiji's legacy layer, which is not on Maven Central, does with SciJava commands: it gives
 * them the menu labels that they share with plugins.config, and runs them on a pool thread.
 */
final class FijiStandIn extends LegacyHooks {
  private static final String PREFIX = "command:";

  final Context context = new Context();
  final AtomicInteger modulesRun = new AtomicInteger();

  FijiStandIn() {
    IJ.runPlugIn("ij.IJ.init", "");
    LegacyInjector.installHooks(IJ.class.getClassLoader(), this);
  }

  /** As at start-up and on Refresh Menus. */
  void takeOverLabels() {
    for (CommandInfo command : context.service(CommandService.class).getCommands()) {
      if (command.isVisible() && !command.getMenuPath().isEmpty()) {
        commandTable()
            .put(
                command.getMenuPath().getLeaf().getName(), PREFIX + command.getDelegateClassName());
      }
    }
  }

  @SuppressWarnings("unchecked")
  static Map<String, String> commandTable() {
    return Menus.getCommands();
  }

  @Override
  public Object interceptRunPlugIn(String className, String argument) {
    if (!className.startsWith(PREFIX)) {
      return null;
    }
    modulesRun.incrementAndGet();
    return context
        .service(ModuleService.class)
        .waitFor(
            context.service(CommandService.class).run(className.substring(PREFIX.length()), true));
  }

  @Override
  public Iterable<Thread> getThreadAncestors() {
    List<Thread> ancestors = new ArrayList<>();
    ThreadService threads = context.service(ThreadService.class);
    for (Thread parent = threads.getParent(null);
        parent != null;
        parent = threads.getParent(parent)) {
      ancestors.add(parent);
    }
    return ancestors;
  }
}
