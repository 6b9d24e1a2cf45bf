package gpufilters.engine.opencl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_mem;

/** Pinned host buffers, mapped once, through which all pixels cross the bus. */
final class Staging implements AutoCloseable {
  private final cl_context context;
  private final cl_command_queue queue;
  private final int bytesEach;
  private final Semaphore forParts;
  private final Semaphore forTiles;
  private final Deque<ByteBuffer> idle = new ArrayDeque<>();
  private final List<Runnable> unmappings = new ArrayList<>();

  /** Buffers are made as they are needed, and mapped through the queue. */
  Staging(cl_context context, cl_command_queue queue, int count, int bytesEach) {
    this.context = context;
    this.queue = queue;
    this.bytesEach = bytesEach;
    forParts = new Semaphore(count);
    forTiles = new Semaphore(count);
  }

  int bytesEach() {
    return bytesEach;
  }

  /** Lends a buffer, in native byte order and at position 0, for the length of the call. */
  void use(boolean mayWait, Consumer<ByteBuffer> user) {
    Semaphore permits = mayWait ? forParts : new Semaphore(1);
    permits.acquireUninterruptibly();
    lend(permits, user);
  }

  /**
   * The same for a user that may wait for device memory meanwhile, unless too many do. They are
   * counted apart, so that they can never starve the tile that they are waiting for.
   */
  boolean tryUseWhileWaiting(Consumer<ByteBuffer> user) {
    if (!forTiles.tryAcquire()) {
      return false;
    }
    lend(forTiles, user);
    return true;
  }

  private void lend(Semaphore permits, Consumer<ByteBuffer> user) {
    try {
      ByteBuffer memory = take();
      try {
        user.accept(memory);
      } finally {
        synchronized (this) {
          idle.push(memory);
        }
      }
    } finally {
      permits.release();
    }
  }

  private ByteBuffer take() {
    synchronized (this) {
      if (!idle.isEmpty()) {
        return idle.pop();
      }
    }
    long flags = CL.CL_MEM_READ_WRITE | CL.CL_MEM_ALLOC_HOST_PTR;
    cl_mem buffer =
        Driver.create(
            "clCreateBuffer", code -> CL.clCreateBuffer(context, flags, bytesEach, null, code));
    try {
      return map(buffer);
    } catch (DeviceException e) {
      Driver.release(() -> CL.clReleaseMemObject(buffer));
      throw e;
    }
  }

  private ByteBuffer map(cl_mem buffer) {
    long access = CL.CL_MAP_READ | CL.CL_MAP_WRITE;
    ByteBuffer memory =
        Driver.get(
            "clEnqueueMapBuffer",
            code ->
                CL.clEnqueueMapBuffer(
                    queue, buffer, true, access, 0, bytesEach, 0, null, null, code));
    synchronized (this) {
      unmappings.add(
          () -> {
            Driver.tidy(() -> CL.clEnqueueUnmapMemObject(queue, buffer, memory, 0, null, null));
            Driver.tidy(() -> CL.clFinish(queue));
            Driver.release(() -> CL.clReleaseMemObject(buffer));
          });
    }
    return memory.order(ByteOrder.nativeOrder());
  }

  @Override
  public synchronized void close() {
    idle.clear();
    unmappings.forEach(Runnable::run);
    unmappings.clear();
  }
}
