package gpufilters.graph;

import gpufilters.Border;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.List;

/**
 * ImageJ's Subtract Background, in four passes over each plane.
 *
 * <ol>
 *   <li>Shrink: each sample is the least of a square of pixels, on a grid fixed to the image.
 *   <li>Touch: how high the ball can rise at each centre, also at those beyond the edge.
 *   <li>Touch again: the highest surface of those balls.
 *   <li>Enlarge that surface bilinearly, and subtract it.
 * </ol>
 *
 * <p>A touch is minus the least of sample minus height, so two make an erosion and a dilation.
 * Missing samples and NaN count as the largest float.
 */
public final class RollingBall extends Stencil {
  /** ImageJ's factor for a sum of three. */
  public static final float THIRD = 1f / 3;

  private static final int[] LARGEST_RADII = {10, 30, 100};
  private static final int[] TRIMMED_PERCENT = {24, 24, 32, 40};
  private static final Axis[] PLANE = {Axis.X, Axis.Y};

  /** The side of the square of pixels that a sample stands for. */
  public final int factor;

  /** How far the ball's square patch reaches, in samples. */
  public final int reach;

  /** The ball's radius in samples. */
  public final double radius;

  /** Whether the ball rolls on top of the image, for a background of high values. */
  public final boolean fromAbove;

  /** Whether the ball meets the mean of 3 x 3 pixels. */
  public final boolean smooths;

  /** Whether the result is the input minus the background, and not the background. */
  public final boolean subtracts;

  public RollingBall(
      Node input, double pixels, boolean fromAbove, boolean smooths, boolean subtracts) {
    super(input, new Outside(input.bounds(), Border.NEAREST, 0));
    this.fromAbove = fromAbove;
    this.smooths = smooths;
    this.subtracts = subtracts;
    int size = 0;
    while (size < LARGEST_RADII.length && pixels > LARGEST_RADII[size]) {
      size++;
    }
    factor = 1 << size;
    radius = Math.max(1, pixels / factor);
    int trimmed = (int) (TRIMMED_PERCENT[size] * radius) / 100;
    reach = (int) Math.round(radius - trimmed);
  }

  /** One quarter of the patch, from its centre, in rows of reach + 1. */
  public float[] heights() {
    float[] heights = new float[(reach + 1) * (reach + 1)];
    for (int i = 0; i < heights.length; i++) {
      int dx = i % (reach + 1);
      int dy = i / (reach + 1);
      heights[i] = (float) Math.sqrt(Math.max(0, radius * radius - dx * dx - dy * dy));
    }
    return heights;
  }

  /** What is added before a float is clamped and truncated: a light background stays light. */
  public float rounding() {
    return subtracts && fromAbove ? type().maxLevel() + 0.5f : 0.5f;
  }

  public int lastSample(Axis axis) {
    return (bounds().size(axis) - 1) / factor;
  }

  /** The first of the two samples that a pixel is interpolated from, or extrapolated at an edge. */
  public int sampleBefore(int pixel, Axis axis) {
    return factor == 1
        ? pixel
        : Math.max(0, Math.min((pixel - factor / 2) / factor, lastSample(axis) - 1));
  }

  /** The samples that a target is enlarged from, and so many times the ball's reach around them. */
  public Region samples(Region target, int reaches) {
    Region samples = target;
    for (Axis axis : PLANE) {
      int first = sampleBefore(target.start(axis), axis);
      int last = sampleBefore(target.end(axis) - 1, axis) + (factor == 1 ? 0 : 1);
      int count = Math.min(last, lastSample(axis)) - first + 1;
      samples = samples.with(axis, first - reaches * reach, count + 2 * reaches * reach);
    }
    return samples;
  }

  @Override
  public Halo halo() {
    int pixels = factor == 1 ? 2 * reach + 1 : (2 * reach + 2) * factor;
    return new Halo(pixels, pixels, 0);
  }

  @Override
  double cost() {
    return 30 + 4.0 * (reach + 1) * (reach + 1) / (factor * factor);
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    return kernels.roll(inputs.get(0), this, target);
  }
}
