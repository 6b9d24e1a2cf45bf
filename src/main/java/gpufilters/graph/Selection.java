package gpufilters.graph;

import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.List;

/**
 * The median or another percentile of a window.
 *
 * <p>In a disc or square, a NaN centre stays NaN and other NaNs are left out; the median of an even
 * count is the centre pixel, clamped between the two middle values. In an ellipsoid, NaN sorts
 * above infinity, and the median of an even count is 0.5f * (a + b), rounded for integer types.
 */
public final class Selection extends Stencil {
  private final Footprint window;
  private final double percentile;

  private Selection(Node input, Outside outside, Footprint window, double percentile) {
    super(input, outside);
    this.window = window;
    this.percentile = percentile;
  }

  /** Percentiles 0 and 100 are the minimum and maximum, with their rules for NaN. */
  public static Stencil of(Node input, Outside outside, Footprint window, double percentile) {
    if (percentile == 0 || percentile == 100) {
      Reduction.Kind kind = percentile == 0 ? Reduction.Kind.MINIMUM : Reduction.Kind.MAXIMUM;
      return new Reduction(input, outside, window, kind);
    }
    return new Selection(input, outside, window, percentile);
  }

  public Footprint window() {
    return window;
  }

  public double percentile() {
    return percentile;
  }

  /** Whether an even count combines the values at {@link #rank} and the one below. */
  public boolean isMedian() {
    return percentile == 50;
  }

  /** The sorted position, from 0, that is wanted among this many values. */
  public long rank(long count) {
    return Math.min((long) (count * percentile / 100), count - 1);
  }

  @Override
  public Halo halo() {
    return window.halo();
  }

  @Override
  double cost() {
    return 60 + 8.0 * window.count() / window.span(Axis.X);
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    return kernels.select(inputs.get(0), this, target);
  }
}
