package gpufilters.device;

import java.util.Comparator;

/**
 * Orders devices best first: GPUs before others, discrete before integrated, then by memory. Makers
 * count compute units too differently for those to do more than break ties.
 */
final class Merit implements Comparable<Merit> {
  private static final Comparator<Merit> WORST_FIRST =
      Comparator.<Merit, Boolean>comparing(merit -> merit.gpu)
          .thenComparing(merit -> !merit.integrated)
          .thenComparingLong(merit -> merit.memory)
          .thenComparingDouble(merit -> merit.cyclesPerSecond);

  private final boolean gpu;
  private final boolean integrated;
  private final long memory;
  private final double cyclesPerSecond;

  Merit(boolean gpu, boolean integrated, long memory, double cyclesPerSecond) {
    this.gpu = gpu;
    this.integrated = integrated;
    this.memory = memory;
    this.cyclesPerSecond = cyclesPerSecond;
  }

  @Override
  public int compareTo(Merit other) {
    return WORST_FIRST.compare(other, this);
  }
}
