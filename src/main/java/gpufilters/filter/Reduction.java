package gpufilters.filter;

import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;

/** The mean, minimum or maximum of a window: what can be put together from parts of it. */
public final class Reduction extends Stencil {
  /** How a window's values become one. */
  public enum Kind {
    MEAN,
    MINIMUM,
    MAXIMUM
  }

  private final Footprint window;
  private final Kind kind;

  public Reduction(PixelType type, Outside outside, Footprint window, Kind kind) {
    super(type, outside);
    this.window = window;
    this.kind = kind;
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
  public double cost() {
    return 8 + 2.0 * window.count() / window.span(Axis.X);
  }

  @Override
  <B> B run(Kernels<B> kernels, B input, Region target) {
    return kernels.reduce(input, this, target);
  }
}
