package gpufilters.engine.opencl;

import gpufilters.engine.opencl.DeviceLimits.Trait;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** What an OpenCL device says of itself. */
public final class DeviceInfo {
  /** Lets tests reach what only a GPU would, on a machine without one. */
  private static final String CPU_AS_GPU = "gpufilters.test.cpuAsGpu";

  /** Lets tests reach the transfers of a card with memory of its own. */
  private static final String OWN_MEMORY = "gpufilters.test.ownMemory";

  private static final long MICROSOFT = 0x1414;
  private static final long INTEL = 0x8086;

  /** Intel's graphics count execution units, of which up to so many share one local memory. */
  private static final int INTEL_UNITS_PER_CORE = 16;

  /** From NVIDIA's extension cl_nv_device_attribute_query. */
  private static final int PCI_BUS = 0x4008;

  private static final int PCI_DOMAIN = 0x400A;

  private final cl_platform_id platform;
  private final cl_device_id id;
  private final String name;
  private final String platformName;
  private final String platformVersion;
  private final String driver;
  private final long vendor;
  private final Map<Family, CrashRecord> crashes = new ConcurrentHashMap<>();
  private final boolean gpu;
  private final boolean sharesHostMemory;
  private final long memory;
  private final DeviceLimits limits;
  private final long computeUnits;
  private final double cyclesPerSecond;
  private final boolean capable;
  private final boolean runsKernelsInTurn;

  DeviceInfo(cl_platform_id platform, cl_device_id id) {
    this.platform = platform;
    this.id = id;
    Query device = Query.of(id);
    name = device.text(CL.CL_DEVICE_NAME);
    platformName = Query.of(platform).text(CL.CL_PLATFORM_NAME);
    platformVersion = Query.of(platform).text(CL.CL_PLATFORM_VERSION);
    driver = device.text(CL.CL_DRIVER_VERSION);
    vendor = device.number(CL.CL_DEVICE_VENDOR_ID);
    // Oclgrind claims to be of every type at once, and Windows's software renderer to be a GPU.
    long type = device.number(CL.CL_DEVICE_TYPE) & (CL.CL_DEVICE_TYPE_GPU | CL.CL_DEVICE_TYPE_CPU);
    boolean isCard = type == CL.CL_DEVICE_TYPE_GPU && vendor != MICROSOFT;
    gpu = isCard || Boolean.getBoolean(CPU_AS_GPU);
    boolean isPocl = platformName.equals("Portable Computing Language");
    runsKernelsInTurn = isPocl && driver.matches("[0-6]\\..*");
    sharesHostMemory =
        device.number(Query.HOST_UNIFIED_MEMORY) != 0 && !Boolean.getBoolean(OWN_MEMORY);
    memory = device.number(CL.CL_DEVICE_GLOBAL_MEM_SIZE);
    int largestGroup = (int) device.number(CL.CL_DEVICE_MAX_WORK_GROUP_SIZE);
    String extensions = device.text(CL.CL_DEVICE_EXTENSIONS);
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (sharesHostMemory) {
      traits.add(Trait.HOST_MEMORY);
    }
    // PoCL's processors have a stack to spare, and test the shapes that NVIDIA gets.
    if (isNvidia() || (isPocl && !isCard)) {
      traits.add(Trait.MANY_REGISTERS);
    }
    if (extensions.contains("cl_khr_fp64")) {
      traits.add(Trait.DOUBLES);
    }
    limits = new DeviceLimits(largestGroup, device.number(CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE), traits);
    computeUnits = device.number(CL.CL_DEVICE_MAX_COMPUTE_UNITS);
    cyclesPerSecond =
        1e6 * computeUnits * Math.max(100, device.number(CL.CL_DEVICE_MAX_CLOCK_FREQUENCY));
    capable =
        device.number(CL.CL_DEVICE_AVAILABLE) != 0
            && device.number(CL.CL_DEVICE_COMPILER_AVAILABLE) != 0
            && device.number(CL.CL_DEVICE_ENDIAN_LITTLE) != 0
            && !device.text(CL.CL_DEVICE_VERSION).matches("OpenCL 1\\.[01]\\b.*")
            && device.number(CL.CL_DEVICE_LOCAL_MEM_SIZE) >= DeviceLimits.LEAST_LOCAL_MEMORY
            && hasLongs(device.text(CL.CL_DEVICE_PROFILE), extensions)
            && largestGroup >= DeviceLimits.SMALLEST_GROUP;
  }

  /** The embedded profile may lack 64-bit integers. */
  static boolean hasLongs(String profile, String extensions) {
    return profile.equals("FULL_PROFILE") || extensions.contains("cles_khr_int64");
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

  /** How many groups can run without sharing anything. */
  long cores() {
    return Math.max(1, gpu && vendor == INTEL ? computeUnits / INTEL_UNITS_PER_CORE : computeUnits);
  }

  /** The clock rate times the number of compute units. */
  public double cyclesPerSecond() {
    return cyclesPerSecond;
  }

  /** Whether it can run the kernels: OpenCL 1.2, a compiler, longs and 32 KB of local memory. */
  public boolean isCapable() {
    return capable;
  }

  /**
   * Changes with the model and the driver. Apple's tells its age only in the platform's version.
   */
  public String fingerprint() {
    return String.join("\n", platformName, platformVersion, name, driver);
  }

  public String platformVersion() {
    return platformVersion;
  }

  /** The maker's number on the PCI bus. */
  public long vendor() {
    return vendor;
  }

  /** Whether the driver serves any maker's cards, which their own drivers may list as well. */
  public boolean isSecondChoice() {
    return platformName.matches("OpenCLOn12|rusticl|Clover|clvk");
  }

  /** Whether the driver is NVIDIA's own. */
  public boolean isNvidia() {
    return platformName.equals("NVIDIA CUDA");
  }

  /** Whether the compiler is one, such as Apple's, that is not known to obey FP_CONTRACT OFF. */
  boolean mayFuse() {
    return !platformName.matches("(NVIDIA|AMD|Intel|Portable Computing|rusticl|Oclgrind).*");
  }

  /** Orders NVIDIA's cards as nvidia-smi does. */
  public long busPosition() {
    return optional(PCI_DOMAIN) << Integer.SIZE | optional(PCI_BUS);
  }

  private long optional(int property) {
    try {
      return Query.of(id).number(property);
    } catch (DeviceException e) {
      return 0;
    }
  }

  public CrashRecord crashes(Family family) {
    return crashes.computeIfAbsent(
        family, key -> new CrashRecord(CacheFolder.file("crashes", fingerprint()), key));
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
