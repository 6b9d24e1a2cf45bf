package gpufilters.imagej;

import gpufilters.filters.Filters;
import ij.plugin.PlugIn;

/** The one PlugIn behind every entry of plugins.config. It must never load SciJava or ImgLib2. */
public final class MenuCommand implements PlugIn {
  @Override
  public void run(String name) {
    String macroOptions = Caller.macroOptions();
    switch (name) {
      case "devices":
        Reports.showDevices(macroOptions);
        break;
      case "benchmark":
        Reports.showBenchmark(macroOptions);
        break;
      case "options":
        OptionsCommand.run(macroOptions);
        break;
      default:
        FilterRunner runner =
            new FilterRunner(Filters.named(name), new Caller(Thread.currentThread()));
        if (macroOptions == null) {
          runner.runWithDialog();
        } else {
          runner.runFromMacro(macroOptions);
        }
    }
  }
}
