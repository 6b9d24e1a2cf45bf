package gpufilters.filter;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Gaussian passes in float, unrounded between them: x then y, one axis alone, or none. */
public final class Blur extends Stencil {
  private final List<GaussianLine> passes;
  private final boolean truncates;

  /** A null pass is skipped. */
  Blur(PixelType type, Outside outside, boolean truncates, GaussianLine... passes) {
    super(type, outside);
    this.passes =
        Collections.unmodifiableList(
            Arrays.stream(passes).filter(Objects::nonNull).collect(Collectors.toList()));
    this.truncates = truncates;
  }

  public List<GaussianLine> passes() {
    return passes;
  }

  /** What is added to a float before it is clamped and truncated to an integer level. */
  public float rounding() {
    return truncates ? 0 : 0.5f;
  }

  @Override
  public Halo halo() {
    int[] reach = new int[3];
    for (GaussianLine pass : passes) {
      reach[pass.axis().ordinal()] = pass.halo();
    }
    return new Halo(reach[0], reach[1], reach[2]);
  }

  @Override
  public double cost() {
    return 1 + passes.stream().mapToDouble(pass -> 4 + 2.0 * pass.taps() / pass.factor()).sum();
  }

  @Override
  <B> B run(Kernels<B> kernels, B input, Region target) {
    return kernels.blur(input, this, target);
  }
}
