package gpufilters.storage;

import gpufilters.FilterException;

/** What the Java heap has room for. */
final class Heap {
  /** For the engine's own arrays and the rest of ImageJ. */
  private static final long RESERVE = 16L << 20;

  private Heap() {}

  /** Counts garbage as used. */
  static long free() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
  }

  /** The free bytes, after a collection if without one they are fewer than those wanted. */
  static long freeFor(long wanted) {
    if (free() < wanted) {
      System.gc();
    }
    return free();
  }

  /**
   * What an array may take. Java's default collector cuts the heap into about 2,048 regions, and
   * gives whole ones to an array of half a region or more.
   */
  static long footprint(long bytes) {
    long share = Long.highestOneBit(2 * (Runtime.getRuntime().maxMemory() / 2048) - 1);
    long region = Math.max(1L << 20, Math.min(32L << 20, share));
    return bytes < region / 2 ? bytes : (bytes / region + 1) * region;
  }

  /** Refuses a result that cannot fit, with the advice given. */
  static void checkRoom(long bytes, String advice) {
    long needed = bytes + Math.min(bytes, RESERVE);
    long free = freeFor(needed);
    if (free < needed) {
      throw new FilterException(
          "The result needs "
              + megabytes(needed)
              + " of memory, but "
              + megabytes(free)
              + " is free. "
              + advice);
    }
  }

  static String megabytes(long bytes) {
    return ((bytes + (1 << 20) - 1) >> 20) + " MB";
  }
}
