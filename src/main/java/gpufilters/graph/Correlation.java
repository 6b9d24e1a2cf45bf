package gpufilters.graph;

import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.List;

/** ImageJ's Convolve: the sum of each weight times the pixel under it, times a scale. */
public final class Correlation extends Stencil {
  /** A fractional mask whose sum is this small beside its weights was meant to sum to zero. */
  private static final double ZERO_SUM = 1e-7;

  /** Doubles hold every whole number up to here. */
  private static final double EXACT_IN_DOUBLE = 0x1p53;

  private final Mask mask;
  private final double scale;
  private final double gain;
  private final boolean exact;
  private final double largestWeight;

  public Correlation(Node input, Outside outside, Mask mask, boolean normalize) {
    super(input, outside);
    this.mask = mask;
    double sum = 0;
    double magnitude = 0;
    double largest = 0;
    boolean whole = true;
    for (float weight : mask.weights()) {
      sum += weight;
      magnitude += Math.abs(weight);
      largest = Math.max(largest, Math.abs(weight));
      whole &= weight == Math.rint(weight);
    }
    boolean sumsToZero = sum == 0 || (!whole && Math.abs(sum) < ZERO_SUM * magnitude);
    scale = normalize && !sumsToZero ? 1 / sum : 1;
    gain = sum * scale;
    exact = whole && type().isInteger() && magnitude * type().maxLevel() < EXACT_IN_DOUBLE;
    largestWeight = largest;
  }

  public Mask mask() {
    return mask;
  }

  /** The factor on the sum: one over the sum of the weights when normalising, otherwise 1. */
  public double scale() {
    return scale;
  }

  /** What a flat area is multiplied by. */
  public double gain() {
    return gain;
  }

  /**
   * Whether the result must be ImageJ's to the last level: whole weights on whole pixels. Each
   * product is then rounded to float, their sum is exact, and (float) (sum * scale) gives the
   * level.
   */
  @Override
  public boolean isExact() {
    return exact;
  }

  /** Whether a product of an exact correlation can be too large for a float to hold exactly. */
  public boolean roundsProducts() {
    return exact && largestWeight * type().maxLevel() > 0x1p24;
  }

  @Override
  public Halo halo() {
    return new Halo(mask.centre(Axis.X), mask.centre(Axis.Y), mask.centre(Axis.Z));
  }

  @Override
  double cost() {
    return 4 + mask.count();
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    return kernels.correlate(inputs.get(0), this, target);
  }
}
