package gpufilters.bench;

import com.sun.management.ThreadMXBean;
import gpufilters.benchmark.Spread;
import ij.ImagePlus;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** What all threads allocate during a call, by the JVM's own count. */
final class Garbage {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private Garbage() {}

  /** The megabytes of one call, less its result's pixels. */
  static Spread of(Supplier<ImagePlus> call) {
    Map<Long, Long> before = allocatedByThread();
    ImagePlus result = call.get();
    long bytes = 0;
    for (Map.Entry<Long, Long> thread : allocatedByThread().entrySet()) {
      bytes += thread.getValue() - before.getOrDefault(thread.getKey(), 0L);
    }
    return new Spread((bytes - result.getSizeInBytes()) / 1e6);
  }

  private static Map<Long, Long> allocatedByThread() {
    // A large single plane is allocated there, ahead of the call that will use it.
    ForkJoinPool.commonPool().awaitQuiescence(1, TimeUnit.MINUTES);
    Map<Long, Long> bytes = new HashMap<>();
    for (long thread : THREADS.getAllThreadIds()) {
      bytes.put(thread, THREADS.getThreadAllocatedBytes(thread));
    }
    // A thread that has just ended gives -1.
    bytes.values().removeIf(count -> count < 0);
    return bytes;
  }
}
