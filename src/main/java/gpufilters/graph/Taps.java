package gpufilters.graph;

import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.List;

/**
 * A Gaussian or its first or second derivative along one axis, as floats. From the farthest tap
 * inwards, it adds a weight times:
 *
 * <ul>
 *   <li>order 0: before + after, where the centre counts as both;
 *   <li>order 1: after - before;
 *   <li>order 2: (before - centre) + (after - centre).
 * </ul>
 *
 * <p>So the derivatives of a flat area are exactly 0, however bright it is.
 */
public final class Taps extends Stencil {
  /** Beyond so many sigmas lies less than 1e-4 of any of the three kernels. */
  private static final double SIGMAS = 5;

  public final Axis axis;
  public final int order;
  public final int reach;
  private final float[] weights;

  /** The result is multiplied by the gain. */
  public Taps(Node input, Outside outside, Axis axis, double sigma, int order, double gain) {
    super(input, outside, PixelType.FLOAT32);
    this.axis = axis;
    this.order = order;
    reach = (int) Math.ceil(SIGMAS * sigma);
    double[] shape = new double[reach + 1];
    double moment = 0;
    for (int k = order == 0 ? 0 : 1; k <= reach; k++) {
      shape[k] = shape(k, sigma);
      moment += shape[k] * (order == 2 ? (double) k * k : order == 1 ? 2 * k : 2);
    }
    // Scaled to give a constant, a slope or a curvature its true value, even below sigma 1.
    weights = new float[reach + 1];
    for (int k = 0; k <= reach; k++) {
      weights[k] = (float) (gain * shape[k] / moment);
    }
  }

  /** A derivative is relative to its first tap, which a tiny sigma would make 0 otherwise. */
  private double shape(double k, double sigma) {
    double first = order == 0 ? 0 : 1;
    double bell = Math.exp((first - k * k) / sigma / sigma / 2);
    if (order == 0) {
      return k == 0 ? 0.5 : bell;
    }
    return bell * (order == 1 ? k : k * k - sigma * sigma);
  }

  /** By distance from the centre. */
  public float[] weights() {
    return weights.clone();
  }

  @Override
  public Halo halo() {
    return new Halo(
        axis == Axis.X ? reach : 0, axis == Axis.Y ? reach : 0, axis == Axis.Z ? reach : 0);
  }

  @Override
  double cost() {
    return 4 + 2.0 * reach;
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    return kernels.weigh(inputs.get(0), this, target);
  }
}
