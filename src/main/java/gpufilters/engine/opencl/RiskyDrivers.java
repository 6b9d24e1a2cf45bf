package gpufilters.engine.opencl;

import java.io.File;
import java.util.Arrays;
import java.util.Locale;

/**
 * The drivers that replace the JVM's signal handlers while they work: on Linux, PoCL, AMD's and
 * Intel's for CPUs, unless libjsig chains the handlers. Busy Java threads beside them can kill the
 * process; see {@link SignalHandlers}.
 */
public final class RiskyDrivers {
  private static final boolean CHAINED = variable("LD_PRELOAD").contains("libjsig");
  private static final boolean INSTALLED = !CHAINED && listed();

  private RiskyDrivers() {}

  /** Whether libjsig keeps the JVM's handlers first. */
  static boolean areChained() {
    return CHAINED;
  }

  /** Whether asking for the devices would start one. This loads no driver. */
  public static boolean areInstalled() {
    return INSTALLED;
  }

  /** Whether one would compile for this device. */
  public static boolean serve(DeviceInfo device) {
    return INSTALLED && device.platformName().matches("Portable Computing Language|AMD Accel.*");
  }

  /** Looks where the OpenCL loaders do. */
  private static boolean listed() {
    String vendors = variable("OCL_ICD_VENDORS");
    String[] files = new File(vendors.isEmpty() ? "/etc/OpenCL/vendors" : vendors).list();
    String all = variable("OCL_ICD_FILENAMES") + (files == null ? vendors : Arrays.toString(files));
    return all.toLowerCase(Locale.ROOT).matches("(?s).*(pocl|amdocl|rocm|intel64|intel.?ocl).*");
  }

  private static String variable(String name) {
    return System.getenv().getOrDefault(name, "");
  }
}
