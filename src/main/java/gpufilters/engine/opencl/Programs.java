package gpufilters.engine.opencl;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_program;

/** Builds programs, and keeps them in memory and on disk. */
final class Programs implements AutoCloseable {

  /** Without -w, some drivers print notes on their own headers to the console. */
  private static final String OPTIONS = "-cl-std=CL1.2 -w";

  /** See product_of in block.cl. */
  static final String MAY_FUSE = "#define MAY_FUSE\n";

  /** Lets tests play a compiler that changes what it is given. */
  static volatile UnaryOperator<String> miscompile = source -> source;

  private final cl_context context;
  private final DeviceInfo device;
  private final DeviceLimits limits;
  private final int kept;
  private final Recent<Entry> entries = new Recent<>(Entry::evict);

  Programs(cl_context context, DeviceInfo device, DeviceLimits limits, int kept) {
    this.limits = limits;
    this.kept = kept;
    this.context = context;
    this.device = device;
  }

  /** A new kernel object, which keeps its program alive. One build never holds up another. */
  cl_kernel createKernel(Program program, String name) {
    return using(
        program,
        built -> Driver.create("clCreateKernel", code -> CL.clCreateKernel(built, name, code)));
  }

  /** Throws {@link GroupTooLarge} if the kernel needs more registers than its groups can have. */
  void checkFit(cl_kernel kernel, int group) {
    Query info =
        (property, capacity, value, size) ->
            CL.clGetKernelWorkGroupInfo(kernel, device.id(), property, capacity, value, size);
    // NVIDIA's driver may answer 256 whatever the kernel, and runs those that require more.
    if (!limits.fits(
        group, device.isNvidia() ? group : info.number(CL.CL_KERNEL_WORK_GROUP_SIZE))) {
      throw new GroupTooLarge();
    }
  }

  /** Brings a program into memory. */
  void prepare(Program program) {
    using(program, built -> built);
  }

  /** Whether a program is in memory. This never waits for a build. */
  synchronized boolean has(Program program) {
    return entries.get(program.key(), Entry::new).handle != null;
  }

  private <T> T using(Program program, Function<cl_program, T> use) {
    SignalHandlers.mayBeReplaced();
    Entry entry;
    synchronized (this) {
      entry = entries.get(program.key(), Entry::new);
      entry.users++;
      entries.trimTo(kept);
    }
    try {
      return use.apply(entry.built(program));
    } finally {
      synchronized (this) {
        entry.leave();
      }
    }
  }

  @Override
  public synchronized void close() {
    entries.trimTo(0);
  }

  private String driverDefinitions() {
    return (device.mayFuse() ? MAY_FUSE : "")
        + (device.platformName().equals("Intel(R) OpenCL") ? "#define INTEL_PROCESSOR\n" : "")
        + (device.platformName().equals("Oclgrind") ? "#define OCLGRIND\n" : "");
  }

  private cl_program build(String source) {
    // Drivers for CPUs compile most of a kernel at its first launch, and cache that themselves.
    if (!device.isGpu()) {
      return buildSource(source);
    }
    BinaryCache cache =
        new BinaryCache(
            CacheFolder.file("kernels", device.fingerprint() + "\n" + OPTIONS + "\n" + source));
    Optional<cl_program> cached = cache.load().flatMap(this::buildBinary);
    if (cached.isPresent()) {
      return cached.get();
    }
    cl_program program = buildSource(source);
    binaryOf(program).ifPresent(cache::store);
    return program;
  }

  private cl_program buildSource(String source) {
    return finish(
        Driver.create(
            "clCreateProgramWithSource",
            code -> CL.clCreateProgramWithSource(context, 1, new String[] {source}, null, code)));
  }

  /** A binary that the driver refuses is built again from its source. */
  private Optional<cl_program> buildBinary(byte[] binary) {
    cl_device_id[] devices = {device.id()};
    long[] sizes = {binary.length};
    byte[][] binaries = {binary};
    try {
      return Optional.of(
          finish(
              Driver.create(
                  "clCreateProgramWithBinary",
                  code ->
                      CL.clCreateProgramWithBinary(
                          context, 1, devices, sizes, binaries, new int[1], code))));
    } catch (DeviceException e) {
      return Optional.empty();
    }
  }

  private cl_program finish(cl_program program) {
    boolean built = false;
    try {
      Driver.call("clBuildProgram", () -> CL.clBuildProgram(program, 0, null, OPTIONS, null, null));
      built = true;
      return program;
    } catch (DeviceException e) {
      throw new DeviceException("clBuildProgram", e.code(), logOf(program));
    } finally {
      if (!built) {
        Driver.release(() -> CL.clReleaseProgram(program));
      }
    }
  }

  private String logOf(cl_program program) {
    Query info =
        (property, capacity, value, size) ->
            CL.clGetProgramBuildInfo(program, device.id(), property, capacity, value, size);
    try {
      return "\n" + info.text(CL.CL_PROGRAM_BUILD_LOG);
    } catch (DeviceException e) {
      return "";
    }
  }

  private static Optional<byte[]> binaryOf(cl_program program) {
    Query info =
        (property, capacity, value, size) ->
            CL.clGetProgramInfo(program, property, capacity, value, size);
    try {
      byte[] binary = new byte[(int) info.number(CL.CL_PROGRAM_BINARY_SIZES)];
      ByteBuffer memory = ByteBuffer.allocateDirect(binary.length);
      Pointer list = Pointer.to(Pointer.to(memory));
      Driver.call(
          "clGetProgramInfo", () -> info.ask(CL.CL_PROGRAM_BINARIES, Sizeof.POINTER, list, null));
      memory.get(binary);
      return Optional.of(binary);
    } catch (DeviceException e) {
      return Optional.empty();
    }
  }

  /** A program that is released once it is evicted and nobody is making a kernel of it. */
  private final class Entry {
    private volatile cl_program handle;
    private int users;
    private boolean evicted;

    synchronized cl_program built(Program program) {
      if (handle == null) {
        String source = miscompile.apply(driverDefinitions() + program.source());
        handle = device.crashes(Family.of(program)).during(() -> build(source));
      }
      return handle;
    }

    void evict() {
      evicted = true;
      users++;
      leave();
    }

    void leave() {
      if (--users == 0 && evicted && handle != null) {
        Driver.release(() -> CL.clReleaseProgram(handle));
      }
    }
  }
}
