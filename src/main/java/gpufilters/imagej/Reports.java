package gpufilters.imagej;

import gpufilters.FilterException;
import gpufilters.about.Version;
import gpufilters.benchmark.QuickBenchmark;
import gpufilters.device.DeviceReport;
import gpufilters.imagej.builtin.Acceleration;
import gpufilters.imagej.dialog.ReportDialog;
import gpufilters.imagej.stack.SavedSettings;
import gpufilters.run.Sweep;
import ij.IJ;
import java.util.function.Supplier;

/** The commands that answer with text: in a dialog after a click, in the Log for a macro. */
final class Reports {
  private static final String DEVICES = "GPU Devices...";
  private static final String BENCHMARK = "GPU Benchmark...";

  private static final String SWEEP = "sweep";

  private Reports() {}

  static void showDevices(String macroOptions) {
    Failures.report(
        DEVICES,
        () -> {
          boolean fromMacro = macroOptions != null;
          boolean sweeps = fromMacro && macroOptions.trim().equals(SWEEP);
          if (!sweeps) {
            refuseAny(macroOptions, DEVICES + " takes only the option " + SWEEP);
            sweeps =
                show(
                    DEVICES,
                    "",
                    fromMacro,
                    () -> devices(DeviceReport::selfTest),
                    "Test All Filters");
          }
          if (sweeps) {
            show(
                DEVICES,
                SWEEP,
                fromMacro,
                () -> devices(() -> Sweep.report(StatusBar.start(DEVICES))),
                null);
          }
        });
  }

  static void showBenchmark(String macroOptions) {
    Failures.report(
        BENCHMARK,
        () -> {
          refuseAny(macroOptions, BENCHMARK + " takes no options");
          show(
              BENCHMARK,
              "",
              macroOptions != null,
              () -> QuickBenchmark.run(null, StatusBar.start(BENCHMARK)),
              null);
        });
  }

  private static String devices(Supplier<String> tests) {
    IJ.showStatus("Testing the devices...");
    return String.join(
        "\n",
        "GPU Filters "
            + Version.NUMBER
            + ", ImageJ "
            + IJ.getVersion()
            + ", Java "
            + System.getProperty("java.version"),
        System.getProperty("os.name")
            + " "
            + System.getProperty("os.version")
            + " "
            + System.getProperty("os.arch")
            + ", "
            + (IJ.maxMemory() >> 20)
            + " MB for ImageJ",
        "accelerate_builtins: " + (Acceleration.isOn() ? "on" : "off"),
        "",
        DeviceReport.text().trim(),
        "",
        tests.get().trim());
  }

  private static void refuseAny(String macroOptions, String rule) {
    if (macroOptions != null && !macroOptions.trim().isEmpty()) {
      throw new FilterException(rule + ", but was given: " + macroOptions.trim());
    }
  }

  /** Returns whether the user pressed the further button, if the dialog has one. */
  private static boolean show(
      String label, String options, boolean fromMacro, Supplier<String> report, String further) {
    SavedSettings.load();
    String text = report.get();
    IJ.showProgress(1.0);
    IJ.showStatus("");
    Recording.record(label, options, false, fromMacro);
    if (fromMacro) {
      IJ.log(text);
      return false;
    }
    return ReportDialog.show(label, text, further);
  }
}
