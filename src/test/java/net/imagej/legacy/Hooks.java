package net.imagej.legacy;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import net.imagej.patcher.LegacyHooks;
import org.scijava.Context;
import org.scijava.command.CommandService;
import org.scijava.thread.ThreadService;

/** What the patched ImageJ asks of Fiji. */
final class Hooks extends LegacyHooks {
  static final String COMMAND = "command:";

  private final Context context;

  Hooks(Context context) {
    this.context = context;
  }

  @Override
  public String getAppVersion() {
    return "2.17.0/1.54p";
  }

  /** A SciJava command runs on a pool thread, while the caller waits. */
  @Override
  public Object interceptRunPlugIn(String className, String argument) {
    if (!className.startsWith(COMMAND)) {
      return className.equals(Context.class.getName()) ? context : null;
    }
    try {
      String command = className.substring(COMMAND.length());
      return context.service(CommandService.class).run(command, true).get();
    } catch (InterruptedException | ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A thread without macro options gets those of these threads. */
  @Override
  public Iterable<Thread> getThreadAncestors() {
    ThreadService threads = context.service(ThreadService.class);
    Set<Thread> ancestors = new LinkedHashSet<>();
    Thread parent = threads.getParent(null);
    while (parent != null && ancestors.add(parent)) {
      parent = threads.getParent(parent);
    }
    return ancestors;
  }
}
