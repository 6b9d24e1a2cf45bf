package gpufilters.engine.opencl;

import gpufilters.engine.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.cl_context;
import org.jocl.cl_mem;

/** Device buffers, kept for reuse. Those in use and those idle together stay within the budget. */
final class BufferPool implements AutoCloseable {
  private static final int MOST_IDLE = 512;

  private final cl_context context;
  private final DeviceLimits limits;
  private final Map<cl_mem, Long> capacities = new HashMap<>();
  private final Deque<cl_mem> idle = new ArrayDeque<>();
  private long allocated;
  private long reserved;

  BufferPool(cl_context context, DeviceLimits limits) {
    this.context = context;
    this.limits = limits;
  }

  /**
   * Waits until a tile's memory fits beside that of the running ones, whoever started them.
   *
   * @param spare bytes beyond what the tile needs, which let it take larger buffers
   */
  synchronized Lease reserve(
      long needed, long spare, long budget, boolean mayWait, Runnable checkCancelled) {
    long bytes = needed + spare;
    Interrupts.waitWhile(
        this,
        () -> {
          checkCancelled.run();
          return mayWait && reserved > 0 && reserved + bytes > budget;
        });
    reserved += bytes;
    return new Lease(bytes, spare, budget);
  }

  /**
   * The smallest idle buffer with this capacity. Where the budget is full, a larger one will do:
   * releasing one buffer to make another takes longer than filtering a small tile.
   */
  private cl_mem bestIdle(long capacity, long spare, long budget) {
    long slack = spare + Math.max(0, budget - reserved);
    long largest = allocated + capacity <= budget ? capacity : capacity + slack;
    cl_mem best = null;
    for (cl_mem buffer : idle) {
      long size = capacities.get(buffer);
      if (size >= capacity && size <= largest) {
        best = buffer;
        largest = size;
      }
    }
    return best;
  }

  private cl_mem create(long capacity) {
    // Only memory that the driver allocates for the host is sure to be mapped without a copy.
    long flags = CL.CL_MEM_READ_WRITE | (limits.sharesHostMemory() ? CL.CL_MEM_ALLOC_HOST_PTR : 0);
    cl_mem buffer =
        Driver.create(
            "clCreateBuffer", code -> CL.clCreateBuffer(context, flags, capacity, null, code));
    capacities.put(buffer, capacity);
    allocated += capacity;
    return buffer;
  }

  synchronized long allocated() {
    return allocated;
  }

  /** Releases idle buffers, oldest first. */
  synchronized void shrinkTo(long bytes) {
    while (!idle.isEmpty() && (allocated > bytes || idle.size() > MOST_IDLE)) {
      cl_mem buffer = idle.removeFirst();
      allocated -= capacities.remove(buffer);
      Driver.release(() -> CL.clReleaseMemObject(buffer));
    }
  }

  @Override
  public void close() {
    shrinkTo(0);
  }

  /** One tile's share of the budget, and the buffers that it has taken. */
  final class Lease implements AutoCloseable {
    private final long budget;
    private final List<cl_mem> taken = new ArrayList<>();
    private long share;
    private long spare;

    private Lease(long share, long spare, long budget) {
      this.share = share;
      this.spare = spare;
      this.budget = budget;
    }

    cl_mem take(long bytes) {
      long capacity = limits.capacityFor(bytes);
      synchronized (BufferPool.this) {
        cl_mem buffer = bestIdle(capacity, spare, budget);
        if (buffer == null) {
          shrinkTo(budget - capacity);
          buffer = create(capacity);
        } else {
          idle.removeLastOccurrence(buffer);
          shrinkTo(budget);
          long excess = capacities.get(buffer) - capacity;
          long borrowed = Math.max(0, excess - spare);
          spare -= excess - borrowed;
          share += borrowed;
          reserved += borrowed;
        }
        taken.add(buffer);
        return buffer;
      }
    }

    /** No queue may still be using the buffers. */
    @Override
    public void close() {
      synchronized (BufferPool.this) {
        idle.addAll(taken);
        reserved -= share;
        shrinkTo(Long.MAX_VALUE);
        BufferPool.this.notifyAll();
      }
    }
  }
}
