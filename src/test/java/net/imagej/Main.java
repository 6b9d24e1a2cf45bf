package net.imagej;

import gpufilters.installed.inside.ScriptHost;
import java.awt.GraphicsEnvironment;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import net.imagej.legacy.LegacyService;
import net.imagej.legacy.MacroInputs;
import net.imagej.legacy.ResultWindows;
import net.imagej.legacy.Running;
import org.scijava.Context;
import org.scijava.Priority;
import org.scijava.module.process.PostprocessorPlugin;
import org.scijava.module.process.PreprocessorPlugin;
import org.scijava.parse.ParseService;
import org.scijava.plugin.PluginIndex;
import org.scijava.plugin.PluginInfo;
import org.scijava.plugin.SciJavaPlugin;
import org.scijava.service.SciJavaService;
import org.scijava.service.Service;

/** Starts the stand-in. Like Fiji, it exits with 0 whatever became of a macro. */
public final class Main {
  private Main() {}

  /** Takes --headless, and one of: -batch MACRO ARG, -macro MACRO ARG, --run SCRIPT INPUTS. */
  public static void main(String... arguments) throws Exception {
    List<String> words = new ArrayList<>(List.of(arguments));
    words.removeAll(List.of("--headless", "--forbid-single-instance"));
    PluginIndex plugins = new PluginIndex();
    add(plugins, LegacyService.class, Service.class, Priority.NORMAL + 1);
    add(plugins, MacroInputs.class, PreprocessorPlugin.class, 2 * Priority.VERY_HIGH);
    add(plugins, ResultWindows.class, PostprocessorPlugin.class, Priority.LOW);
    Context context = new Context(List.of(SciJavaService.class), plugins);
    if (!GraphicsEnvironment.isHeadless()) {
      Running.showWindow();
    }
    switch (words.isEmpty() ? "" : words.get(0)) {
      case "-macro" -> Running.macro(words.get(1), words.get(2), false);
      case "-batch" -> {
        Running.macro(words.get(1), words.get(2), true);
        System.exit(0);
      }
      case "--run" -> {
        String inputs = words.size() > 2 ? words.get(2) : "";
        ScriptHost.run(
            context,
            new File(words.get(1)),
            context.service(ParseService.class).parse(inputs).asMap());
        System.exit(0);
      }
      default -> {}
    }
  }

  private static <T extends SciJavaPlugin> void add(
      PluginIndex plugins, Class<? extends T> plugin, Class<T> type, double priority) {
    PluginInfo<T> info = new PluginInfo<>(plugin, type);
    info.setPriority(priority);
    plugins.add(info);
  }
}
