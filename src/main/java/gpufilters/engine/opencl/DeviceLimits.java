package gpufilters.engine.opencl;

import java.util.Set;

/** What kernels may ask of a device. */
class DeviceLimits {
  static final int SMALLEST_GROUP = 64;
  static final int LEAST_LOCAL_MEMORY = 32 << 10;

  /** What only some devices have. */
  enum Trait {
    /** A work-item may take well over 100 registers, as on NVIDIA's cards. */
    MANY_REGISTERS,
    /** The host can fill and read the device's buffers where they lie. */
    HOST_MEMORY,
    DOUBLES
  }

  private volatile int largestGroup;
  private final long largestBuffer;
  private final Set<Trait> traits;

  DeviceLimits(int largestGroup, long largestBuffer, Set<Trait> traits) {
    this.largestGroup = largestGroup;
    this.largestBuffer = largestBuffer;
    this.traits = traits;
  }

  boolean hasManyRegisters() {
    return traits.contains(Trait.MANY_REGISTERS);
  }

  boolean sharesHostMemory() {
    return traits.contains(Trait.HOST_MEMORY);
  }

  boolean hasDoubles() {
    return traits.contains(Trait.DOUBLES);
  }

  /** The wanted power of two, or the largest one that the device allows. */
  int group(int wanted) {
    return Math.min(wanted, Integer.highestOneBit(largestGroup));
  }

  /**
   * Whether a built kernel can run in its groups, given the most that the driver allows it. If not,
   * later programs get groups of that size. The smallest groups are always tried: Rusticl 22.3 runs
   * more than it says.
   */
  synchronized boolean fits(int group, long allowed) {
    int most = (int) Math.max(Math.min(allowed, group), SMALLEST_GROUP);
    if (most < group) {
      largestGroup = Math.min(largestGroup, most);
    }
    return most >= group;
  }

  /** Rounds up by an eighth at most, so that similar tiles can use each other's buffers. */
  long capacityFor(long bytes) {
    long step = Math.max(1, Long.highestOneBit(bytes) / 8);
    return Math.max(bytes, Math.min((bytes + step - 1) / step * step, largestBuffer()));
  }

  /** Kernels address a block with 32-bit offsets; only the host's are 64-bit. */
  long largestBuffer() {
    return Math.min(largestBuffer, Integer.MAX_VALUE);
  }
}
