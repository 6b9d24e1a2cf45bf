package gpufilters.engine.host;

/** Copies the pixels with exponents up to a ceiling, and notes what bounds their sums' error. */
final class PixelRange {
  private static final int SIZE_BITS = Integer.MAX_VALUE;
  private static final int FRACTION_BITS = 23;

  // The bits of floats without a sign have the order of the floats.
  private final int ceilingBits;
  private final int keptBits;
  private int largestBits;

  /** One less, so that 0 counts as the largest. */
  private int smallestBits = SIZE_BITS;

  private int allBits;
  private double squares;
  private boolean leftAnyOut;

  PixelRange(int ceiling, boolean asSizes) {
    ceilingBits = ((ceiling + 1) << FRACTION_BITS) - 1;
    keptBits = asSizes ? SIZE_BITS : -1;
  }

  /** One that copies in the same way, for another thread. */
  PixelRange blank() {
    return new PixelRange(ceilingBits >> FRACTION_BITS, keptBits == SIZE_BITS);
  }

  /** Pixels above the ceiling become 0. */
  void copy(float[] pixels, double[] row, int count) {
    int largest = largestBits;
    int smallest = smallestBits;
    int all = allBits;
    double sum = squares;
    for (int i = 0; i < count; i++) {
      int bits = Float.floatToRawIntBits(pixels[i]) & keptBits;
      if ((bits & SIZE_BITS) > ceilingBits) {
        leftAnyOut = true;
        bits = 0;
      }
      largest = Math.max(largest, bits & SIZE_BITS);
      smallest = Math.min(smallest, (bits - 1) & SIZE_BITS);
      all |= bits;
      double value = Float.intBitsToFloat(bits);
      row[i] = value;
      sum += value * value;
    }
    largestBits = largest;
    smallestBits = smallest;
    allBits = all;
    squares = sum;
  }

  synchronized void add(PixelRange other) {
    largestBits = Math.max(largestBits, other.largestBits);
    smallestBits = Math.min(smallestBits, other.smallestBits);
    allBits |= other.allBits;
    squares += other.squares;
    leftAnyOut |= other.leftAnyOut;
  }

  float largest() {
    return Float.intBitsToFloat(largestBits);
  }

  /** A little less than the smallest size that is not 0. */
  float smallest() {
    return Float.intBitsToFloat(Math.min(smallestBits, ceilingBits));
  }

  /** The root of the sum of squares. */
  double norm() {
    return Math.sqrt(squares);
  }

  boolean hasNegatives() {
    return allBits < 0;
  }

  boolean leftAnyOut() {
    return leftAnyOut;
  }
}
