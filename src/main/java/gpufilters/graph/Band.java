package gpufilters.graph;

/**
 * The floats whose exponents lie in a range, seen as whole multiples of one unit. Exponents are
 * those of a float's bits, from 0 to 255.
 */
public final class Band {
  /** A float with this exponent has a last digit of 1. */
  public static final int WHOLE = 150;

  /** The exponent of the infinities and NaN. */
  public static final int NOT_FINITE = 255;

  public final int lowest;
  public final int highest;

  /** The exponent of a float whose last digit is the unit. */
  public final int unit;

  /** In units: for weights the sum of their sizes, and for pixels the largest size. */
  public final double magnitude;

  public Band(int lowest, int highest, int unit, double magnitude) {
    this.lowest = lowest;
    this.highest = highest;
    this.unit = unit;
    this.magnitude = magnitude;
  }

  public static int exponent(float value) {
    return Math.getExponent(value) + Float.MAX_EXPONENT;
  }
}
