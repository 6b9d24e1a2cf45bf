package gpufilters.launcher;

import gpufilters.device.DeviceReport;
import gpufilters.imagej.stack.SavedSettings;

/** `gpu-filters devices`. */
public final class DeviceListing {
  private DeviceListing() {}

  public static void main(String[] arguments) {
    Subcommand.run(
        () -> {
          SavedSettings.load();
          System.out.println(DeviceReport.text());
        });
  }
}
