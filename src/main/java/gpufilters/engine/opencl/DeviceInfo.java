package gpufilters.engine.opencl;

import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** What an OpenCL device says of itself. */
public final class DeviceInfo {
  /** Lets tests reach what only a GPU would, on a machine without one. */
  private static final String CPU_AS_GPU = "gpufilters.test.cpuAsGpu";

  /** Lets tests reach the transfers of a card with memory of its own. */
  private static final String OWN_MEMORY = "gpufilters.test.ownMemory";

  private final cl_platform_id platform;
  private final cl_device_id id;
  private final String name;
  private final String platformName;
  private final String driver;
  private final boolean gpu;
  private final boolean sharesHostMemory;
  private final long memory;
  private final DeviceLimits limits;
  private final double cyclesPerSecond;
  private final boolean capable;
  private final boolean runsKernelsInTurn;

  DeviceInfo(cl_platform_id platform, cl_device_id id) {
    this.platform = platform;
    this.id = id;
    Query device = Query.of(id);
    name = device.text(CL.CL_DEVICE_NAME);
    platformName = Query.of(platform).text(CL.CL_PLATFORM_NAME);
    driver = device.text(CL.CL_DRIVER_VERSION);
    // Oclgrind claims to be of every type at once.
    gpu =
        (device.number(CL.CL_DEVICE_TYPE) & (CL.CL_DEVICE_TYPE_GPU | CL.CL_DEVICE_TYPE_CPU))
                == CL.CL_DEVICE_TYPE_GPU
            || Boolean.getBoolean(CPU_AS_GPU);
    runsKernelsInTurn =
        platformName.equals("Portable Computing Language") && driver.matches("[0-6]\\..*");
    sharesHostMemory =
        device.number(Query.HOST_UNIFIED_MEMORY) != 0 && !Boolean.getBoolean(OWN_MEMORY);
    memory = device.number(CL.CL_DEVICE_GLOBAL_MEM_SIZE);
    int largestGroup = (int) device.number(CL.CL_DEVICE_MAX_WORK_GROUP_SIZE);
    limits =
        new DeviceLimits(
            largestGroup, device.number(CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE), sharesHostMemory);
    cyclesPerSecond =
        1e6
            * device.number(CL.CL_DEVICE_MAX_COMPUTE_UNITS)
            * Math.max(100, device.number(CL.CL_DEVICE_MAX_CLOCK_FREQUENCY));
    capable =
        device.number(CL.CL_DEVICE_AVAILABLE) != 0
            && device.number(CL.CL_DEVICE_COMPILER_AVAILABLE) != 0
            && device.number(CL.CL_DEVICE_ENDIAN_LITTLE) != 0
            && !device.text(CL.CL_DEVICE_VERSION).matches("OpenCL 1\\.[01]\\b.*")
            && device.number(CL.CL_DEVICE_LOCAL_MEM_SIZE) >= DeviceLimits.LEAST_LOCAL_MEMORY
            && largestGroup >= DeviceLimits.SMALLEST_GROUP;
  }

  public String name() {
    return name;
  }

  public String platformName() {
    return platformName;
  }

  public String driver() {
    return driver;
  }

  public boolean isGpu() {
    return gpu;
  }

  /** True for integrated GPUs, whose memory size says nothing of their speed. */
  public boolean sharesHostMemory() {
    return sharesHostMemory;
  }

  public long memory() {
    return memory;
  }

  /** The clock rate times the number of compute units. */
  public double cyclesPerSecond() {
    return cyclesPerSecond;
  }

  /** Whether it can run the kernels: OpenCL 1.2 with a compiler and 32 KB of local memory. */
  public boolean isCapable() {
    return capable;
  }

  /** Changes with the device's model and its driver's version. */
  public String fingerprint() {
    return platformName + "\n" + name + "\n" + driver;
  }

  /**
   * PoCL before 7.0 loads a kernel again for each wider grid, and counts the end of a launch
   * against whichever copy it used last. If launches overlap, it aborts the process.
   */
  boolean runsKernelsInTurn() {
    return runsKernelsInTurn;
  }

  DeviceLimits limits() {
    return limits;
  }

  cl_platform_id platform() {
    return platform;
  }

  cl_device_id id() {
    return id;
  }
}
