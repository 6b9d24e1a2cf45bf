package gpufilters.graph;

import gpufilters.Border;
import gpufilters.image.Axis;

/**
 * The weights of one Gaussian pass, equal to ImageJ's to the last bit. docs/kernels.md gives the
 * order in which they must be applied.
 *
 * <p>A wide pass shrinks the line to samples, blurs those and enlarges them. Under the nearest
 * border the blurred line ends where ImageJ's does, and {@link #tails} stand for what lies beyond.
 * Under every other border the line runs on without end, and there are no tails.
 */
public final class GaussianLine {
  private static final double WIDEST_DIRECT_SIGMA = 8.5;
  private static final double SHRUNK_SIGMA = 4;
  private static final int SAMPLES_BEFORE_LINE = 3;
  private static final int SHORTEST_TAP_LIMIT = 50;

  private final Axis axis;
  private final boolean shrinks;
  private final boolean hasTails;
  private final int factor;
  private final int length;
  private final float[] weights;
  private final float[] tails;

  GaussianLine(Axis axis, double sigma, double accuracy, Outside outside) {
    this.axis = axis;
    int pixels = outside.image().size(axis);
    hasTails = outside.border() == Border.NEAREST;
    shrinks = sigma > WIDEST_DIRECT_SIGMA;
    factor =
        shrinks ? Math.min((int) (sigma / SHRUNK_SIGMA), hasTails ? pixels : Integer.MAX_VALUE) : 1;
    length = shrinks ? (pixels - 1) / factor + 1 + 2 * SAMPLES_BEFORE_LINE : pixels;
    // Shrinking and enlarging blur too, with variances of 1/4 and 1/3 of a sample.
    double width =
        shrinks ? Math.sqrt(sigma * sigma / ((double) factor * factor) - 1.0 / 3 - 1.0 / 4) : sigma;

    int wanted = (int) Math.ceil(width * Math.sqrt(-2 * Math.log(accuracy))) + 1;
    int limit = Math.max(length, SHORTEST_TAP_LIMIT);
    boolean cutShort = wanted >= limit;
    weights = bell(width, Math.min(wanted, limit));
    if (!cutShort) {
      taper(weights);
    }
    double total = cutShort ? width * Math.sqrt(2 * Math.PI) : twoSidedSum(weights);
    tails = new float[weights.length];
    double beyond = 0.5 + 0.5 * weights[0] / total;
    for (int k = 0; k < weights.length; k++) {
      double weight = weights[k] / total;
      beyond -= weight;
      weights[k] = (float) weight;
      tails[k] = (float) beyond;
    }
  }

  private static float[] bell(double sigma, int taps) {
    float[] bell = new float[taps];
    for (int k = 0; k < taps; k++) {
      bell[k] = (float) Math.exp(-0.5 * k * k / sigma / sigma);
    }
    return bell;
  }

  /** Replaces the outer taps by a parabola that reaches zero just past the last one. */
  private static void taper(float[] bell) {
    int taps = bell.length;
    if (taps <= 3) {
      return;
    }
    double slope = Double.MAX_VALUE;
    int joint = taps;
    boolean falling = true;
    while (falling && joint > taps / 2) {
      joint--;
      double here = Math.sqrt(bell[joint]) / (taps - joint);
      falling = here < slope;
      slope = Math.min(slope, here);
    }
    for (int k = joint + 2; k < taps; k++) {
      bell[k] = (float) ((double) (taps - k) * (taps - k) * slope * slope);
    }
  }

  private static double twoSidedSum(float[] bell) {
    double sum = bell[0];
    for (int k = 1; k < bell.length; k++) {
      sum += 2 * bell[k];
    }
    return sum;
  }

  public Axis axis() {
    return axis;
  }

  /** Whether the pass works on samples. It may, even where their spacing is 1. */
  public boolean shrinks() {
    return shrinks;
  }

  /** The pixels from one sample to the next. */
  public int factor() {
    return factor;
  }

  /** Whether the blurred line runs from 0 to {@link #length}, with zeros and tails beyond. */
  public boolean hasTails() {
    return hasTails;
  }

  /** The number of pixels or samples in the blurred line. */
  public int length() {
    return length;
  }

  /** The number of one-sided taps, the centre included. */
  public int taps() {
    return weights.length;
  }

  public float[] weights() {
    return weights.clone();
  }

  /** For each tap, the total weight beyond it on one side. */
  public float[] tails() {
    return tails.clone();
  }

  public int halo() {
    return shrinks ? (taps() + SAMPLES_BEFORE_LINE) * factor : taps() - 1;
  }

  /** The first of the 3 * factor pixels that make a sample. */
  public int firstPixel(int sample) {
    return (sample - SAMPLES_BEFORE_LINE) * factor - 3 * factor / 2;
  }

  /** The first of the four blurred samples that make a pixel. */
  public int firstSample(int pixel) {
    return (pixel + factor - 1) / factor + 1;
  }

  /** A quadratic B-spline over a sample's 3 * factor pixels. */
  public float[] shrinkWeights() {
    float[] spline = new float[3 * factor];
    for (int i = 0; i < spline.length; i++) {
      int distance = Math.abs(i - 3 * factor / 2);
      double u = distance / (double) factor;
      if (distance <= factor / 2) {
        spline[i] = (float) ((0.75 - u * u) / factor);
      } else if (2 * distance < 3 * factor) {
        spline[i] = (float) ((0.125 + 0.5 * (u - 1) * (u - 2)) / factor);
      }
    }
    return spline;
  }

  /**
   * A cubic B-spline. The k-th of a pixel's four samples has the weight at k * factor + phase,
   * where the phase is the distance from the pixel up to the next multiple of the factor.
   */
  public float[] enlargeWeights() {
    float[] spline = new float[4 * factor];
    for (int i = 0; i < spline.length; i++) {
      int distance = Math.abs(i - 2 * factor);
      double u = distance / (double) factor;
      spline[i] =
          (float)
              (distance < factor
                  ? 2.0 / 3 - u * u * (1 - 0.5 * u)
                  : (2 - u) * (2 - u) * (2 - u) / 6);
    }
    return spline;
  }
}
