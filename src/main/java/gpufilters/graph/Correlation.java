package gpufilters.graph;

import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** ImageJ's Convolve: the sum of each weight times the pixel under it, times a scale. */
public final class Correlation extends Stencil {
  /** Floats hold every whole number up to here. */
  public static final double EXACT_IN_FLOAT = 0x1p24;

  /** The relative error of a product that is rounded to float. */
  public static final double PRODUCT_ROUNDING = 0x1p-24;

  /** A fractional mask whose sum is this small beside its weights was meant to sum to zero. */
  private static final double ZERO_SUM = 1e-7;

  private static final double EXACT_IN_DOUBLE = 0x1p53;

  /** Passes pay once a mask has this many times their weights: from 9 x 9 and from 4 x 4 x 4. */
  private static final int LEAST_SAVING = 4;

  /** Large masks are applied by a transform, which costs about as much as so many weights. */
  private static final int TRANSFORM_COST = 200;

  private final Mask mask;
  private final double scale;
  private final boolean exact;
  private final boolean roundsProducts;

  /** One step for each axis of a mask of rank one, or else none. */
  private final List<Correlation> passes;

  public Correlation(Node input, Outside outside, Mask mask, boolean normalize) {
    super(input, outside);
    this.mask = mask;
    double sum = mask.sum();
    boolean sumsToZero =
        sum == 0 || (!mask.isWhole() && Math.abs(sum) < ZERO_SUM * mask.magnitude());
    scale = normalize && !sumsToZero ? 1 / sum : 1;
    exact =
        mask.isWhole()
            && type().isInteger()
            && mask.magnitude() * type().maxLevel() < EXACT_IN_DOUBLE;
    roundsProducts = exact && mask.largest() * type().maxLevel() > EXACT_IN_FLOAT;
    int sides = mask.size(Axis.X) + mask.size(Axis.Y) + mask.size(Axis.Z);
    boolean mayPass = !roundsProducts && mask.count() > LEAST_SAVING * sides;
    passes = mayPass ? passes(input) : Collections.emptyList();
  }

  /** A pass, which makes floats unless it is the last. */
  private Correlation(Node input, Outside outside, Mask line, Correlation whole, boolean isLast) {
    super(input, outside, isLast ? whole.type() : PixelType.FLOAT32);
    mask = line;
    scale = isLast ? whole.scale : 1;
    exact = whole.exact;
    roundsProducts = false;
    passes = Collections.emptyList();
  }

  private List<Correlation> passes(Node input) {
    List<Mask> lines = Factors.of(mask, exact);
    List<Correlation> steps = new ArrayList<>();
    Node before = input;
    Outside edge = outside();
    double highest = exact ? type().maxLevel() : 0;
    for (Mask line : lines) {
      if (highest > EXACT_IN_FLOAT) {
        return Collections.emptyList();
      }
      Correlation pass =
          new Correlation(before, edge, line, this, steps.size() + 1 == lines.size());
      steps.add(pass);
      before = pass;
      edge = new Outside(edge.image(), edge.border(), (float) (edge.value() * line.sum()));
      highest *= line.magnitude();
    }
    return Collections.unmodifiableList(steps);
  }

  public Mask mask() {
    return mask;
  }

  /** A pass may read another type than it makes. */
  public PixelType inputType() {
    return inputs().get(0).type();
  }

  /** The factor on the sum: one over the sum of the weights when normalising, otherwise 1. */
  public double scale() {
    return scale;
  }

  /** What a flat area is multiplied by. */
  public double gain() {
    return mask.sum() * scale;
  }

  /**
   * Whether the result must be ImageJ's to the last level: whole weights on whole pixels. Each
   * product is then rounded to float, their sum is exact, and (float) (sum * scale) gives the
   * level. An exact pass that makes floats has whole sums that floats hold.
   */
  @Override
  public boolean isExact() {
    return exact;
  }

  /** Whether a product of an exact correlation can be too large for a float to hold exactly. */
  public boolean roundsProducts() {
    return roundsProducts;
  }

  /**
   * Rounding the products of levels up to this one moves a sum by {@link #PRODUCT_ROUNDING} of its
   * size, and by this much besides where weights cancel.
   */
  public double roundingSlack(double highestLevel) {
    return PRODUCT_ROUNDING * 2 * mask.opposed() * highestLevel;
  }

  @Override
  public Halo halo() {
    return new Halo(mask.centre(Axis.X), mask.centre(Axis.Y), mask.centre(Axis.Z));
  }

  @Override
  double cost() {
    return passes.isEmpty()
        ? 4 + Math.min(mask.count(), TRANSFORM_COST)
        : passes.stream().mapToDouble(Correlation::cost).sum();
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    B input = inputs.get(0);
    return passes.isEmpty()
        ? kernels.correlate(input, this, target)
        : afterPass(passes.size() - 1, kernels, input, target);
  }

  private <B> B afterPass(int index, Kernels<B> kernels, B input, Region target) {
    Correlation pass = passes.get(index);
    if (index == 0) {
      return kernels.correlate(input, pass, target);
    }
    B before = afterPass(index - 1, kernels, input, pass.needs(0, target));
    B result = kernels.correlate(before, pass, target);
    kernels.free(before);
    return result;
  }
}
