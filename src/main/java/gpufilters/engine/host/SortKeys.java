package gpufilters.engine.host;

import gpufilters.image.PixelType;

/** Ints that sort as pixels do. An integer level is its own key. */
final class SortKeys {
  /** Stands for a pixel that the ignore border leaves out. */
  static final int ABSENT = Integer.MAX_VALUE;

  /** Every NaN has this key, above that of infinity. */
  static final int NAN = ABSENT - 1;

  private SortKeys() {}

  static int of(float value, PixelType type) {
    return type.isInteger() ? (int) value : ofFloat(value);
  }

  static int ofFloat(float value) {
    return Float.isNaN(value) ? NAN : flipNegative(Float.floatToRawIntBits(value));
  }

  static float toFloat(int key) {
    return Float.intBitsToFloat(flipNegative(key));
  }

  private static int flipNegative(int bits) {
    return bits ^ ((bits >> 31) >>> 1);
  }
}
