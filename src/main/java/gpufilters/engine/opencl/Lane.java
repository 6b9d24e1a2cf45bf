package gpufilters.engine.opencl;

import gpufilters.image.Region;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;

/**
 * An in-order queue that serves one tile at a time, with kernel objects and tables of its own.
 * While one lane copies, others upload, compute and download.
 */
final class Lane implements AutoCloseable {
  private static final int KEPT_KERNELS = 32;
  private static final int KEPT_TABLES = 32;
  private static final int LARGEST_KEPT_TABLE = 256 << 10;

  /** For all contexts, since the driver's table of kernels is the process's. */
  private static final Object TURN = new Object();

  private final Session session;
  private final cl_command_queue queue;
  private final Recent<cl_kernel> kernels =
      new Recent<>(kernel -> Driver.release(() -> CL.clReleaseKernel(kernel)));
  private final Recent<cl_mem> tables =
      new Recent<>(table -> Driver.release(() -> CL.clReleaseMemObject(table)));
  private Supplier<cl_event> events = () -> null;
  private boolean holdsLargeTable;
  private volatile boolean busy;

  Lane(Session session, cl_command_queue queue) {
    this.session = session;
    this.queue = queue;
  }

  cl_command_queue queue() {
    return queue;
  }

  /** Attaches an event to each later launch, so that it can be timed. */
  void attach(Supplier<cl_event> newEvents) {
    events = newEvents;
  }

  /** Enqueues a kernel in slices, and tells after each how much work it held. */
  void run(Launch launch, double work, DoubleConsumer afterSlice) {
    String key = launch.kernel() + launch.program().key();
    long groups = launch.grid().voxels();
    double workPerGroup = work / groups;
    long done = 0;
    if (!session.hasRun(key)) {
      CrashRecord crashes = session.device().crashes(Family.of(launch.program()));
      done = crashes.during(() -> runFirstSlice(key, launch, workPerGroup));
      afterSlice.accept(done * workPerGroup);
    }
    cl_kernel kernel = done < groups ? bound(key, launch) : null;
    while (done < groups) {
      long slice = runSlice(kernel, launch, done, workPerGroup);
      done += slice;
      afterSlice.accept(slice * workPerGroup);
    }
  }

  /** Some drivers do most of their compiling only now. */
  private long runFirstSlice(String key, Launch launch, double workPerGroup) {
    cl_kernel kernel = bound(key, launch);
    session.programs().checkFit(kernel, launch.program().group());
    long groups = runSlice(kernel, launch, 0, workPerGroup);
    finish();
    session.noteRun(key);
    return groups;
  }

  private cl_kernel bound(String key, Launch launch) {
    cl_kernel kernel =
        kernels.get(key, () -> session.programs().createKernel(launch.program(), launch.kernel()));
    launch.bind(kernel, table -> tables.get(table.key(), () -> upload(table.words())));
    return kernel;
  }

  /** Goes on after so many groups, and returns how many more it took. */
  private long runSlice(cl_kernel kernel, Launch launch, long done, double workPerGroup) {
    Pace pace = session.pace();
    long most = pace.sliceGroups(launch.kernel(), workPerGroup);
    Region slice = WorkGroups.slice(launch.grid(), done, most);
    boolean isRest = done > 0 && done + slice.voxels() == launch.grid().voxels();
    if (session.device().runsKernelsInTurn()) {
      synchronized (TURN) {
        try {
          runTimed(kernel, launch, slice, workPerGroup, isRest);
        } finally {
          // Even after a failure, no launch may outlast its turn.
          Driver.tidy(() -> CL.clFinish(queue));
        }
      }
    } else if (pace.isWorthTiming(launch.kernel(), slice.voxels() * workPerGroup)) {
      runTimed(kernel, launch, slice, workPerGroup, isRest);
    } else {
      enqueue(kernel, launch.program().group(), slice);
    }
    return slice.voxels();
  }

  private void runTimed(
      cl_kernel kernel, Launch launch, Region slice, double workPerGroup, boolean isRest) {
    finish();
    long start = System.nanoTime();
    enqueue(kernel, launch.program().group(), slice);
    finish();
    double seconds = 1e-9 * (System.nanoTime() - start);
    if (session.pace().isWorthTiming(launch.kernel(), slice.voxels() * workPerGroup)) {
      session.pace().record(launch.kernel(), slice.voxels(), workPerGroup, seconds, isRest);
    }
  }

  private void enqueue(cl_kernel kernel, int group, Region slice) {
    Launch.bindFirstGroup(kernel, slice);
    long[] items = {(long) slice.width() * group, slice.height(), slice.depth()};
    long[] perGroup = {group, 1, 1};
    cl_event event = events.get();
    busy = true;
    Driver.call(
        "clEnqueueNDRangeKernel",
        () -> CL.clEnqueueNDRangeKernel(queue, kernel, 3, null, items, perGroup, 0, null, event));
  }

  private cl_mem upload(int[] words) {
    long bytes = (long) Sizeof.cl_int * words.length;
    holdsLargeTable |= bytes > LARGEST_KEPT_TABLE;
    long flags = CL.CL_MEM_READ_ONLY | CL.CL_MEM_COPY_HOST_PTR;
    return Driver.create(
        "clCreateBuffer",
        code -> CL.clCreateBuffer(session.context(), flags, bytes, Pointer.to(words), code));
  }

  // Transfers block because JOCL starts a thread for each one that does not. Several threads may
  // make them at once.
  void write(ByteBuffer from, cl_mem to, long offset, long bytes) {
    Driver.call(
        "clEnqueueWriteBuffer",
        () ->
            CL.clEnqueueWriteBuffer(
                queue, to, true, offset, bytes, Pointer.to(from), 0, null, null));
  }

  void read(cl_mem from, long offset, long bytes, ByteBuffer to) {
    Driver.call(
        "clEnqueueReadBuffer",
        () ->
            CL.clEnqueueReadBuffer(
                queue, from, true, offset, bytes, Pointer.to(to), 0, null, null));
    busy = false;
  }

  /** Lends the host a block's own memory, once all earlier commands have ended. */
  void map(DeviceBlock block, long access, Consumer<ByteBuffer> user) {
    cl_mem buffer = block.buffer();
    ByteBuffer memory =
        Driver.get(
            "clEnqueueMapBuffer",
            code ->
                CL.clEnqueueMapBuffer(
                    queue, buffer, true, access, 0, block.bytes(), 0, null, null, code));
    IntSupplier unmap = () -> CL.clEnqueueUnmapMemObject(queue, buffer, memory, 0, null, null);
    busy = true;
    boolean unmapped = false;
    try {
      user.accept(memory.order(ByteOrder.nativeOrder()));
      Driver.call("clEnqueueUnmapMemObject", unmap);
      unmapped = true;
    } finally {
      if (!unmapped) {
        Driver.tidy(unmap);
      }
    }
  }

  void finish() {
    Driver.call("clFinish", () -> CL.clFinish(queue));
  }

  /** Ends a tile, however it went: waits for the queue, and drops what is not worth keeping. */
  void settle() {
    if (busy) {
      Driver.tidy(() -> CL.clFinish(queue));
      busy = false;
    }
    kernels.trimTo(KEPT_KERNELS);
    tables.trimTo(holdsLargeTable ? 0 : KEPT_TABLES);
    holdsLargeTable = false;
  }

  @Override
  public void close() {
    kernels.trimTo(0);
    tables.trimTo(0);
    Driver.release(() -> CL.clReleaseCommandQueue(queue));
  }
}
