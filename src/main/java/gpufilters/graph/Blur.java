package gpufilters.graph;

import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gaussian passes in float, unrounded between them: x then y, or one axis alone. */
public final class Blur extends Stencil {
  private final List<GaussianLine> passes;
  private final boolean truncates;

  private Blur(Node input, Outside outside, boolean truncates, List<GaussianLine> passes) {
    super(input, outside);
    this.passes = Collections.unmodifiableList(passes);
    this.truncates = truncates;
  }

  /**
   * ImageJ's Gaussian Blur in 2D or 3D. Planes are rounded to their type before the z pass, and on
   * the colours of an RGB image that pass truncates.
   *
   * @param sigmas for x, y and z; 0 skips an axis
   */
  public static Node gaussian(Node input, Outside outside, double[] sigmas, boolean rgb) {
    double accuracy = input.type() == PixelType.UINT8 ? 0.002 : 0.0002;
    Node planes = inPlane(input, outside, sigmas, accuracy);
    if (sigmas[2] == 0) {
      return planes;
    }
    GaussianLine depth = new GaussianLine(Axis.Z, sigmas[2], accuracy, outside);
    return new Blur(planes, outside, rgb, Collections.singletonList(depth));
  }

  /** The accuracy is ImageJ's: the weight at which a kernel is cut off. */
  public static Node inPlane(Node input, Outside outside, double[] sigmas, double accuracy) {
    List<GaussianLine> passes =
        Stream.of(Axis.X, Axis.Y)
            .filter(axis -> sigmas[axis.ordinal()] > 0)
            .map(axis -> new GaussianLine(axis, sigmas[axis.ordinal()], accuracy, outside))
            .collect(Collectors.toList());
    return passes.isEmpty() ? input : new Blur(input, outside, false, passes);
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
  double cost() {
    return 1 + passes.stream().mapToDouble(pass -> 4 + 2.0 * pass.taps() / pass.factor()).sum();
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    return kernels.blur(inputs.get(0), this, target);
  }
}
