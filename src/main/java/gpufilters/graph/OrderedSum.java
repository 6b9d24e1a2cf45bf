package gpufilters.graph;

import gpufilters.Border;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.List;

/**
 * A flat mask's sum with each of ImageJ's roundings, which a {@link Correlation} is free to skip.
 * The products are floats. They are added row by row, and the sum is multiplied by a scale.
 */
public final class OrderedSum extends Stencil {
  public final Mask mask;
  public final double scale;

  /** Whether the sum and the scale are doubles, and not floats. */
  public final boolean isWide;

  /** What is added to a float before it is clamped and truncated to an integer level. */
  public final float rounding;

  private OrderedSum(Node input, Mask mask, double scale, boolean isWide, float rounding) {
    super(input, new Outside(input.bounds(), Border.NEAREST, 0));
    this.mask = mask;
    this.scale = scale;
    this.isWide = isWide;
    this.rounding = rounding;
  }

  /** As in Convolve. */
  public static Node inDouble(Node input, Mask mask, double scale) {
    return new OrderedSum(input, mask, scale, true, 0.5f);
  }

  /** As in Smooth and Sharpen. */
  public static Node inFloat(Node input, Mask mask, float scale, float rounding) {
    return new OrderedSum(input, mask, scale, false, rounding);
  }

  @Override
  public Halo halo() {
    return new Halo(mask.centre(Axis.X), mask.centre(Axis.Y), 0);
  }

  @Override
  double cost() {
    return 4 + (isWide ? 3.0 : 1.0) * mask.count();
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    return kernels.sumInOrder(inputs.get(0), this, target);
  }
}
