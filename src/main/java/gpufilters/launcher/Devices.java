package gpufilters.launcher;

import gpufilters.device.DeviceReport;
import gpufilters.storage.SavedSettings;

/** `gpu-filters devices`. */
public final class Devices {
  private Devices() {}

  public static void main(String[] arguments) {
    Program.run(
        () -> {
          SavedSettings.load();
          System.out.println(DeviceReport.text());
        });
  }
}
