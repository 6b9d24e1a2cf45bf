package gpufilters.imagej.builtin;

import gpufilters.engine.Parallel;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Where the binary digits of some 32-bit planes lie. It decides whether we can match ImageJ. */
final class Digits {
  /** Of integer pixels, and of planes of zeros. */
  static final Digits NONE = new Digits(Integer.MAX_VALUE, 0, 0);

  /**
   * Engines may differ from ImageJ in subnormal numbers, the sign of zero and the bits of a NaN.
   * Values of a size in this range cannot lead to any of those.
   */
  private static final float SMALLEST_VALUE = 1e-12f;

  private static final float LARGEST_VALUE = 1e30f;

  private static final int PIXELS_PER_TASK = 1 << 18;
  private static final int MAGNITUDE = Integer.MAX_VALUE;
  private static final int FRACTION_BITS = 23;
  private static final int DOUBLE_DIGITS = 53;

  /** More than any exponent and count of trailing zeros together. */
  private static final int OFFSET = 512;

  /** The bits of the least magnitude other than 0, less one. -0 counts as the least of all. */
  private final int smallest;

  private final int largest;

  /** Grows as the last digit that is not 0 gets smaller. */
  private final int fineness;

  private interface Scan {
    Digits of(float[] pixels, int from, int to);
  }

  private Digits(int smallest, int largest, int fineness) {
    this.smallest = smallest;
    this.largest = largest;
    this.fineness = fineness;
  }

  /**
   * One for each plane. The last digits take longer to find, so they are taken to be the finest
   * that the smallest value could have, unless the digits of all planes then need better.
   */
  static Digits[] ofEach(List<Object> planes, Predicate<Digits> needsLast) {
    Digits[] each = new Digits[planes.size()];
    if (!(planes.get(0) instanceof float[])) {
      Arrays.fill(each, NONE);
      return each;
    }
    Parallel.forEach(each.length, i -> each[i] = inParts((float[]) planes.get(i), Digits::sizes));
    if (needsLast.test(union(each))) {
      Parallel.forEach(each.length, i -> each[i] = each[i].withLastOf((float[]) planes.get(i)));
    }
    return each;
  }

  static Digits ofAll(List<Object> planes, Predicate<Digits> needsLast) {
    return union(ofEach(planes, needsLast));
  }

  static Digits union(Digits[] each) {
    return Arrays.stream(each).reduce(NONE, Digits::with);
  }

  private Digits withLastOf(float[] pixels) {
    return new Digits(smallest, largest, inParts(pixels, Digits::lastDigits).fineness);
  }

  private static Digits inParts(float[] pixels, Scan scan) {
    Digits[] parts = new Digits[(pixels.length - 1) / PIXELS_PER_TASK + 1];
    Parallel.forEach(
        parts.length,
        i -> {
          int from = i * PIXELS_PER_TASK;
          int to = from + Math.min(PIXELS_PER_TASK, pixels.length - from);
          parts[i] = scan.of(pixels, from, to);
        });
    return union(parts);
  }

  private static Digits sizes(float[] pixels, int from, int to) {
    int smallest = Integer.MAX_VALUE;
    int largest = 0;
    for (int i = from; i < to; i++) {
      int bits = Float.floatToRawIntBits(pixels[i]);
      int below = bits == Integer.MIN_VALUE ? 0 : (bits - 1) & MAGNITUDE;
      // Both are rare after the first pixels, so the processor foresees them.
      if (below < smallest) {
        smallest = below;
      }
      if ((bits & MAGNITUDE) > largest) {
        largest = bits & MAGNITUDE;
      }
    }
    int finestPossible = largest == 0 ? 0 : OFFSET - ((smallest + 1) >> FRACTION_BITS);
    return new Digits(smallest, largest, finestPossible);
  }

  private static Digits lastDigits(float[] pixels, int from, int to) {
    int finest = 0;
    for (int i = from; i < to; i++) {
      int bits = Float.floatToRawIntBits(pixels[i]) & MAGNITUDE;
      int last = (bits >> FRACTION_BITS) + Integer.numberOfTrailingZeros(bits | 1 << FRACTION_BITS);
      if (OFFSET - last > finest && bits != 0) {
        finest = OFFSET - last;
      }
    }
    return new Digits(NONE.smallest, NONE.largest, finest);
  }

  Digits with(Digits other) {
    return new Digits(
        Math.min(smallest, other.smallest),
        Math.max(largest, other.largest),
        Math.max(fineness, other.fineness));
  }

  /** Refuses values that an engine might not treat as ImageJ does. */
  void checkOrdinary() {
    if (hasValuesBelow(SMALLEST_VALUE) || largest > Float.floatToIntBits(LARGEST_VALUE)) {
      throw new Declined(
          "The image holds NaN, infinity, -0 or a value outside 1e-12 to 1e30, on which cards differ.");
    }
  }

  boolean hasValuesBelow(float magnitude) {
    return smallest < Float.floatToIntBits(magnitude) - 1;
  }

  /** A power of two that all values are multiples of, if any sum of so many fits in a double. */
  float unitForSumOf(long count) {
    if (largest == 0) {
      return 1;
    }
    float unit = Math.scalb(1f, OFFSET - fineness - Float.MAX_EXPONENT - FRACTION_BITS);
    // A running sum holds the pixels that enter before it drops those that leave.
    if (2.0 * count * Float.intBitsToFloat(largest) > Math.scalb((double) unit, DOUBLE_DIGITS)) {
      throw new Declined(
          "The image's values differ so much in size that ImageJ's sum depends on its order.");
    }
    return unit;
  }
}
