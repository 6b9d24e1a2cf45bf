package gpufilters.engine.opencl;

/** What kernels may ask of a device. */
final class Limits {
  static final int SMALLEST_GROUP = 64;
  static final int LEAST_LOCAL_MEMORY = 32 << 10;

  private final int largestGroup;
  private final long localMemory;
  private final long largestBuffer;

  Limits(int largestGroup, long localMemory, long largestBuffer) {
    this.largestGroup = largestGroup;
    this.localMemory = localMemory;
    this.largestBuffer = largestBuffer;
  }

  /** The wanted power of two, or the largest one that the device allows. */
  int group(int wanted) {
    return Math.min(wanted, Integer.highestOneBit(largestGroup));
  }

  /** Leaves a little for what drivers keep there themselves. */
  boolean fitsLocalMemory(long bytes) {
    return bytes <= localMemory - 256;
  }

  /** Kernels address a block with 32-bit offsets; only the host's are 64-bit. */
  long largestBuffer() {
    return Math.min(largestBuffer, Integer.MAX_VALUE);
  }
}
