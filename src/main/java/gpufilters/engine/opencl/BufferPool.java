package gpufilters.engine.opencl;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.cl_context;
import org.jocl.cl_mem;

/** Device buffers, kept for reuse. Those in use and those idle together stay within the budget. */
final class BufferPool implements AutoCloseable {
  private static final int MOST_IDLE = 512;
  private static final long PATIENCE_MILLIS = 50;

  private final cl_context context;
  private final Limits limits;
  private final Map<cl_mem, Long> capacities = new IdentityHashMap<>();
  private final Deque<cl_mem> idle = new ArrayDeque<>();
  private long allocated;
  private long reserved;

  BufferPool(cl_context context, Limits limits) {
    this.context = context;
    this.limits = limits;
  }

  /** Waits until a tile's memory fits beside that of the running ones, whoever started them. */
  synchronized void reserve(long bytes, long budget, Runnable checkCancelled) {
    boolean interrupted = false;
    try {
      while (reserved > 0 && reserved + bytes > budget) {
        checkCancelled.run();
        try {
          wait(PATIENCE_MILLIS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      reserved += bytes;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  synchronized cl_mem take(long bytes, long budget) {
    long capacity = limits.capacityFor(bytes);
    for (Iterator<cl_mem> newest = idle.descendingIterator(); newest.hasNext(); ) {
      cl_mem buffer = newest.next();
      if (capacities.get(buffer) == capacity) {
        newest.remove();
        shrinkTo(budget);
        return buffer;
      }
    }
    shrinkTo(budget - capacity);
    cl_mem buffer =
        Driver.create(
            "clCreateBuffer",
            code -> CL.clCreateBuffer(context, CL.CL_MEM_READ_WRITE, capacity, null, code));
    capacities.put(buffer, capacity);
    allocated += capacity;
    return buffer;
  }

  /** Ends a reservation. No queue may still be using the buffers. */
  synchronized void giveBack(long bytes, List<cl_mem> buffers) {
    idle.addAll(buffers);
    reserved -= bytes;
    shrinkTo(Long.MAX_VALUE);
    notifyAll();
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
}
