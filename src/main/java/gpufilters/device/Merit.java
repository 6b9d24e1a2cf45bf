package gpufilters.device;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Orders devices best first: GPUs before others, discrete before integrated, a maker's own driver
 * before others, then by memory. Makers count compute units too differently for those to do more
 * than break ties.
 */
final class Merit implements Comparable<Merit> {
  private static final Comparator<Merit> WORST_FIRST =
      Comparator.<Merit, Boolean>comparing(merit -> merit.gpu)
          .thenComparing(merit -> !merit.integrated)
          .thenComparing(merit -> !merit.secondChoice)
          .thenComparingLong(merit -> merit.memory)
          .thenComparingDouble(merit -> merit.cyclesPerSecond);

  private final boolean gpu;
  private final boolean integrated;
  private final boolean secondChoice;
  private final long memory;
  private final double cyclesPerSecond;

  Merit(
      boolean gpu, boolean integrated, boolean secondChoice, long memory, double cyclesPerSecond) {
    this.secondChoice = secondChoice;
    this.gpu = gpu;
    this.integrated = integrated;
    this.memory = memory;
    this.cyclesPerSecond = cyclesPerSecond;
  }

  /** Leaves out a general driver's devices where their maker's own driver lists any. */
  static <T> List<T> eachCardOnce(
      List<T> gpus, Function<T, Long> vendor, Function<T, Merit> merit) {
    Set<Long> served =
        gpus.stream()
            .filter(gpu -> !merit.apply(gpu).secondChoice)
            .map(vendor)
            .collect(Collectors.toSet());
    return gpus.stream()
        .filter(gpu -> !merit.apply(gpu).secondChoice || !served.contains(vendor.apply(gpu)))
        .collect(Collectors.toList());
  }

  @Override
  public int compareTo(Merit other) {
    return WORST_FIRST.compare(other, this);
  }
}
