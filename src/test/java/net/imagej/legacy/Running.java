package net.imagej.legacy;

import ij.IJ;
import ij.Menus;
import ij.macro.Interpreter;
import java.util.List;
import java.util.Map;
import org.scijava.MenuPath;
import org.scijava.command.Command;
import org.scijava.command.CommandInfo;
import org.scijava.command.CommandService;
import org.scijava.plugin.Parameter;

/** All that touches ImageJ's classes, which may load only once they are patched. */
public final class Running {
  private Running() {}

  public static void showWindow() {
    IJ.getInstance().setVisible(true);
  }

  public static void macro(String path, String argument, boolean batch) {
    Interpreter.batchMode = batch;
    IJ.runMacroFile(path, argument);
  }

  /** Each of ImageJ's commands becomes a module, and each SciJava command takes its label. */
  static void mergeCommands(CommandService commands) {
    if (Menus.getCommands() == null) {
      IJ.runPlugIn("ij.IJ.init", "");
    }
    @SuppressWarnings("unchecked")
    Map<String, String> table = Menus.getCommands();
    List<CommandInfo> modules =
        table.entrySet().stream().map(entry -> module(entry.getKey(), entry.getValue())).toList();
    for (CommandInfo command : commands.getCommands()) {
      if (command.isVisible() && !command.getMenuPath().isEmpty()) {
        table.put(
            command.getMenuPath().getLeaf().getName(),
            Hooks.COMMAND + command.getDelegateClassName());
      }
    }
    commands.moduleService().addModules(modules);
  }

  private static CommandInfo module(String label, String call) {
    String[] parts = call.split("\\(\"|\"\\)");
    CommandInfo info = new CommandInfo(PlugInModule.class);
    info.setPresets(Map.of("className", parts[0], "arg", parts.length > 1 ? parts[1] : ""));
    info.setMenuPath(new MenuPath(label));
    return info;
  }

  /** One of ImageJ's commands, as the search bar runs it. */
  public static final class PlugInModule implements Command {
    @Parameter private String className;
    @Parameter private String arg;

    @Override
    public void run() {
      IJ.runPlugIn(className, arg);
    }
  }
}
