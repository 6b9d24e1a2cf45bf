package gpufilters.engine.opencl;

import gpufilters.graph.Band;
import gpufilters.graph.Correlation;
import gpufilters.image.PixelType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One exact correlation of whole numbers: a band of the pixels with a band of the weights. The
 * bands of pixels are fixed, and one that a tile lacks would add exactly 0, so tiles change no bit.
 */
final class Round {
  /** Wider bands would leave too few digits for the weights. One band holds 1 to 65535. */
  static final int BAND_EXPONENTS = 16;

  /** What a dry run takes a tile's floats to be. */
  static final int USUAL_BANDS = bandBit(1);

  private static final double LARGEST_IN_BAND = Math.scalb(1.0, 23 + BAND_EXPONENTS);

  /** The kernel's reduction takes a weight of up to a prime times 2^32. */
  private static final double LARGEST_WEIGHT = 0x1p62;

  /** A sum that can change a level is at least 0.5, and the contract allows a millionth of it. */
  private static final double NEGLIGIBLE_LEVELS = 0x1p-26;

  private static final Band NOT_FINITE = new Band(Band.NOT_FINITE, Band.NOT_FINITE, Band.WHOLE, 1);

  /** What is taken of each float in a band, in the order of modular.cl. */
  enum Kind {
    /** Its value. */
    DIGITS,
    /** 1, which counts the pixels of a window that are not finite. */
    MARKS,
    /** Its sign, which tells whether their products are all the same infinity. */
    SIGNS
  }

  final Kind kind;
  final Band pixels;
  final Band weights;

  private Round(Kind kind, Band pixels, Band weights) {
    this.kind = kind;
    this.pixels = pixels;
    this.weights = weights;
  }

  /** NaN has the bit after the finite bands, and the infinities the one after that. */
  static int bandBit(float pixel) {
    int band = (Band.exponent(pixel) + 1) / BAND_EXPONENTS + (Float.isInfinite(pixel) ? 1 : 0);
    return pixel == 0 ? 0 : 1 << band;
  }

  /** The rounds for pixels that, if they are floats, lie in these bands. */
  static List<Round> all(Correlation correlation, int bandBits) {
    PixelType type = correlation.inputType();
    List<Band> ofPixels = type.isInteger() ? levels(type) : finiteBands(bandBits);
    double largest = ofPixels.get(0).magnitude;
    boolean mayDrop = type.isInteger() && correlation.type().isInteger() && !correlation.isExact();
    double negligible = mayDrop ? NEGLIGIBLE_LEVELS / largest / Math.abs(correlation.scale()) : 0;
    double mostUnits = Math.min(Primes.capacity(Primes.COUNT) / largest, LARGEST_WEIGHT);
    List<Round> rounds = new ArrayList<>();
    for (Band weights : correlation.mask().octaves().bands(mostUnits, negligible)) {
      ofPixels.forEach(pixels -> rounds.add(new Round(Kind.DIGITS, pixels, weights)));
    }
    Band everyWeight = new Band(0, Band.NOT_FINITE - 1, Band.WHOLE, correlation.mask().count());
    if (bandBits >= bandBit(Float.NaN)) {
      rounds.add(new Round(Kind.MARKS, NOT_FINITE, everyWeight));
    }
    if (bandBits >= bandBit(Float.POSITIVE_INFINITY)) {
      rounds.add(new Round(Kind.SIGNS, NOT_FINITE, everyWeight));
    }
    return rounds;
  }

  private static List<Band> levels(PixelType type) {
    return Collections.singletonList(new Band(0, Band.NOT_FINITE - 1, Band.WHOLE, type.maxLevel()));
  }

  /** At least one, since some round must write the result. */
  private static List<Band> finiteBands(int bandBits) {
    int finite = bandBits % bandBit(Float.NaN);
    List<Band> bands = new ArrayList<>();
    for (int rest = finite == 0 ? USUAL_BANDS : finite; rest != 0; rest &= rest - 1) {
      int lowest = Integer.numberOfTrailingZeros(rest) * BAND_EXPONENTS - 1;
      bands.add(new Band(lowest, lowest + BAND_EXPONENTS - 1, lowest, LARGEST_IN_BAND));
    }
    return bands;
  }

  /** The fewest primes that hold any sum. */
  int primes() {
    int count = 1;
    while (count < Primes.COUNT && pixels.magnitude * weights.magnitude > Primes.capacity(count)) {
      count++;
    }
    return count;
  }

  /** A sum counts in units of two to this power. */
  int power() {
    return pixels.unit + weights.unit - 2 * Band.WHOLE;
  }

  boolean sharesSpectrumWith(Round other) {
    return kind == other.kind && weights.highest == other.weights.highest;
  }
}
