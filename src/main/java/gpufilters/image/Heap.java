package gpufilters.image;

import gpufilters.FilterException;

/** What the Java heap has room for. */
public final class Heap {
  /** For the engine's own arrays and the rest of ImageJ. */
  private static final long RESERVE = 16L << 20;

  /** Java's default collector cuts the heap into about 2,048 regions, of 1 to 32 MB. */
  private static final long REGION_BYTES =
      Math.max(
          1 << 20,
          Math.min(Long.highestOneBit(Runtime.getRuntime().maxMemory() / 1024 - 1), 32 << 20));

  private static final int ARRAY_HEADER_BYTES = 16;

  private Heap() {}

  /** Counts garbage as used. */
  public static long free() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
  }

  /**
   * The free bytes, after a collection, and then without cache and shelves, if they are too few.
   */
  public static long freeFor(long wanted) {
    if (free() < wanted) {
      System.gc();
    }
    if (free() < wanted && forgetSpares()) {
      System.gc();
    }
    return free();
  }

  private static boolean forgetSpares() {
    boolean shelved = Shelf.forgetAll();
    return Cache.forget(owner -> true) || shelved;
  }

  /** What an array takes from the heap: up to twice its length, as it shares no region's end. */
  public static long footprint(long length) {
    long bytes = length + ARRAY_HEADER_BYTES;
    return bytes > REGION_BYTES / 2
        ? (bytes + REGION_BYTES - 1) / REGION_BYTES * REGION_BYTES
        : REGION_BYTES / (REGION_BYTES / bytes);
  }

  /** Refuses a result that cannot fit, with the advice given. */
  public static void checkRoom(long bytes, String advice) {
    long needed = bytes + Math.min(bytes, RESERVE);
    long free = freeFor(needed);
    if (free < needed) {
      throw new FilterException(
          "The result needs "
              + megabytes((double) needed)
              + " of memory, but "
              + megabytes((double) free)
              + " is free. "
              + advice);
    }
  }

  public static String megabytes(double bytes) {
    return (long) Math.ceil(bytes / (1 << 20)) + " MB";
  }
}
