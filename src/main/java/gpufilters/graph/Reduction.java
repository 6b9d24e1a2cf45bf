package gpufilters.graph;

import gpufilters.Shape;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.List;

/**
 * The mean, an extreme or the variance of a window: what can be put together from parts of it.
 *
 * <p>In an ellipsoid the variance is a float and divides by one less than the count, and the
 * squares of integer pixels are rounded to float. All three are as in ImageJ's Variance 3D.
 */
public final class Reduction extends Stencil {
  /** How a window's values become one. */
  public enum Kind {
    MEAN,
    MINIMUM,
    MAXIMUM,
    VARIANCE,
    /** See {@link #exactMean}. */
    EXACT_MEAN
  }

  private final Footprint window;
  private final Kind kind;
  private final float unit;

  public Reduction(Node input, Outside outside, Footprint window, Kind kind) {
    this(input, outside, window, kind, 1);
  }

  private Reduction(Node input, Outside outside, Footprint window, Kind kind, float unit) {
    super(
        input,
        outside,
        kind == Kind.VARIANCE && window.shape() == Shape.ELLIPSOID
            ? PixelType.FLOAT32
            : input.type());
    this.window = window;
    this.kind = kind;
    this.unit = unit;
  }

  /**
   * The mean of a disc or an ellipsoid of floats, to ImageJ's last bit. Each pixel must be a
   * multiple of the unit, a power of two, and each sum fewer than 2^53 units. Order then matters no
   * more.
   */
  public static Node exactMean(Node input, Outside outside, Footprint window, float unit) {
    return new Reduction(input, outside, window, Kind.EXACT_MEAN, unit);
  }

  public float unit() {
    return unit;
  }

  public Footprint window() {
    return window;
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public Halo halo() {
    return window.halo();
  }

  @Override
  double cost() {
    return 8 + 2.0 * window.count() / window.span(Axis.X);
  }

  /** Each engine adds floats in an order of its own. */
  @Override
  boolean isExact() {
    return inputs().get(0).type().isInteger() || (kind != Kind.MEAN && kind != Kind.VARIANCE);
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    return kernels.reduce(inputs.get(0), this, target);
  }
}
