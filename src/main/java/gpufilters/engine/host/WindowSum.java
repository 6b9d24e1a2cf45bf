package gpufilters.engine.host;

import gpufilters.graph.Correlation;
import gpufilters.graph.Mask;
import gpufilters.image.Axis;

/**
 * Defines a pixel under a large mask: its window's sum in double, row by row, and then rounded. A
 * sum from the Fourier transform may stand in wherever all within its error round the same way.
 *
 * <p>A float is rounded to the last digit of the window's magnitude, which is the sum of its
 * products without their signs. Where products cancel, no transform could settle finer digits.
 */
final class WindowSum {
  static final double ROUNDING = 0x1p-53;

  /** What {@link #settle} returns where the error leaves a choice. */
  static final float IN_DOUBT = Float.NaN;

  // Sums of round numbers often lie exactly on a tie or on a power of two, where the least error
  // would leave a doubt. So both thresholds lie a little aside.
  private static final double NEARLY_HALF = 0.501;
  private static final double NEARLY_ONE = 0.999;

  private static final long EXPONENT_BITS = 0x7ffL << 52;
  private static final long FLOAT_DIGITS = 23L << 52;
  private static final long TWICE_THE_BIAS = 2046L << 52;

  private final Correlation correlation;
  private final Mask mask;
  private final double scale;
  private final boolean usesMagnitude;
  private final int maxLevel;

  /** The most by which the direct sum errs, as a share of the magnitude. */
  private final double ownError;

  WindowSum(Correlation correlation) {
    this.correlation = correlation;
    mask = correlation.mask();
    scale = correlation.scale();
    usesMagnitude = !correlation.type().isInteger() && !correlation.isExact();
    maxLevel = correlation.type().isInteger() ? correlation.type().maxLevel() : 0;
    int additions = mask.size(Axis.X) / 2 + mask.count() / mask.size(Axis.X) + 4;
    ownError = correlation.isExact() ? 0 : ROUNDING * additions;
  }

  boolean usesMagnitude() {
    return usesMagnitude;
  }

  double ownError() {
    return ownError;
  }

  /** Adds a row of a window, counted on through its planes, to its sum and its magnitude. */
  void addRow(float[] pixels, int row, double[] totals) {
    int width = mask.size(Axis.X);
    if (correlation.roundsProducts()) {
      totals[0] += roundedRow(pixels, row * width, width);
    } else {
      addProducts(pixels, row * width, width, totals);
    }
  }

  /** The pixel, once all rows that hold more than zeros were added in order. */
  float pixelOf(double[] totals) {
    boolean isPlain = !usesMagnitude || !Double.isFinite(totals[0]);
    return isPlain ? (float) (totals[0] * scale) : settleDigits(totals[0], totals[1], 0);
  }

  /** Two sums at once hide the time that an addition takes. */
  private void addProducts(float[] pixels, int first, int width, double[] totals) {
    double even = width % 2 == 0 ? 0 : (double) mask.weight(first) * pixels[0];
    double evenSizes = Math.abs(even);
    double odd = 0;
    double oddSizes = 0;
    for (int x = width % 2; x < width - 1; x += 2) {
      double one = (double) mask.weight(first + x) * pixels[x];
      double other = (double) mask.weight(first + x + 1) * pixels[x + 1];
      odd += one;
      even += other;
      oddSizes += Math.abs(one);
      evenSizes += Math.abs(other);
    }
    totals[0] += even + odd;
    totals[1] += evenSizes + oddSizes;
  }

  /** ImageJ multiplies in float, which shows in whole products above 2^24. */
  private double roundedRow(float[] pixels, int first, int width) {
    double sum = 0;
    for (int x = 0; x < width; x++) {
      sum += mask.weight(first + x) * pixels[x];
    }
    return sum;
  }

  /** The pixel for any sum and magnitude within the error of these, or else {@link #IN_DOUBT}. */
  float settle(double sum, double magnitude, double error) {
    if (usesMagnitude) {
      return settleDigits(sum, magnitude, error);
    }
    if (maxLevel == 0) {
      // Adding 0 turns -0 into 0.
      return error < 0.5 ? (float) Math.rint(sum) + 0f : IN_DOUBT;
    }
    float low = (float) ((sum - error) * scale);
    return level(low) == level((float) ((sum + error) * scale)) ? low : IN_DOUBT;
  }

  private int level(float value) {
    return Math.min(Math.max((int) (value + 0.5f), 0), maxLevel);
  }

  private float settleDigits(double sum, double magnitude, double error) {
    double factor = Math.abs(scale) * NEARLY_ONE;
    long least = Double.doubleToRawLongBits((magnitude - error) * factor);
    long most = Double.doubleToRawLongBits((magnitude + error) * factor);
    if (most == 0) {
      return 0;
    }
    long digit = (most & EXPONENT_BITS) - FLOAT_DIGITS;
    double perDigit = scale * Double.longBitsToDouble(TWICE_THE_BIAS - digit);
    double digits = Math.floor((sum - error) * perDigit + NEARLY_HALF);
    boolean isSure =
        (least ^ most) >>> 52 == 0 && digits == Math.floor((sum + error) * perDigit + NEARLY_HALF);
    return isSure ? (float) (digits * Double.longBitsToDouble(digit)) : IN_DOUBT;
  }
}
