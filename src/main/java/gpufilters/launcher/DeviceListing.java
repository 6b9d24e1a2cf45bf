package gpufilters.launcher;

import gpufilters.device.DeviceReport;
import gpufilters.engine.Monitor;
import gpufilters.imagej.stack.SavedSettings;
import gpufilters.run.Sweep;

/** `gpu-filters devices`. Its only argument is --sweep. */
public final class DeviceListing {
  private DeviceListing() {}

  public static void main(String[] arguments) {
    Subcommand.run(
        () -> {
          SavedSettings.load();
          System.out.println(DeviceReport.text());
          if (arguments.length > 0) {
            System.out.print(Sweep.report(Monitor.NONE));
          }
        });
  }
}
