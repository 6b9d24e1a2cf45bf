package gpufilters.imagej;

import gpufilters.FilterException;
import gpufilters.about.Version;
import gpufilters.benchmark.QuickBenchmark;
import gpufilters.device.DeviceReport;
import gpufilters.imagej.builtin.Acceleration;
import gpufilters.imagej.dialog.ReportDialog;
import gpufilters.imagej.stack.SavedSettings;
import ij.IJ;
import java.util.function.Supplier;

/** The commands that answer with text: in a dialog after a click, in the Log for a macro. */
final class Reports {
  private static final String DEVICES = "GPU Devices...";
  private static final String BENCHMARK = "GPU Benchmark...";

  private Reports() {}

  static void showDevices(String macroOptions) {
    show(DEVICES, macroOptions, Reports::devices);
  }

  static void showBenchmark(String macroOptions) {
    show(BENCHMARK, macroOptions, () -> QuickBenchmark.run(null, StatusBar.start(BENCHMARK)));
  }

  private static String devices() {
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
        DeviceReport.selfTest().trim());
  }

  private static void show(String label, String macroOptions, Supplier<String> report) {
    Failures.report(
        label,
        () -> {
          if (macroOptions != null && !macroOptions.trim().isEmpty()) {
            throw new FilterException(
                label + " takes no options, but was given: " + macroOptions.trim());
          }
          SavedSettings.load();
          String text = report.get();
          IJ.showProgress(1.0);
          IJ.showStatus("");
          Recording.record(label, "", false, macroOptions != null);
          if (macroOptions == null) {
            ReportDialog.show(label, text);
          } else {
            IJ.log(text);
          }
        });
  }
}
