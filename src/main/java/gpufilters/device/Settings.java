package gpufilters.device;

/** The user's standing choices, for this process. */
public final class Settings {
  private static volatile String device = "auto";
  private static volatile long memoryBudget;

  private Settings() {}

  /** The device for filters that name none, unless GPU_FILTERS_DEVICE does. */
  public static String device() {
    return device;
  }

  /** Null or empty means auto. */
  public static void setDevice(String key) {
    device = key == null || key.trim().isEmpty() ? "auto" : key.trim();
  }

  /** The bytes that filters may hold on each OpenCL device, or 0 for the device's default. */
  public static long memoryBudget() {
    return memoryBudget;
  }

  public static void setMemoryBudget(long bytes) {
    memoryBudget = bytes;
  }
}
