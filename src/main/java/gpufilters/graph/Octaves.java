package gpufilters.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** How the weights of a mask spread over the exponents of a float. */
public final class Octaves {
  private static final int HIDDEN_BIT = 1 << 23;

  private final double[] magnitudes = new double[Band.NOT_FINITE + 1];

  /** The largest unit that all weights with an exponent are multiples of. */
  private final int[] units = new int[magnitudes.length];

  Octaves(float[] weights) {
    Arrays.fill(units, Integer.MAX_VALUE);
    for (float weight : weights) {
      int exponent = Band.exponent(weight);
      int zeros = Integer.numberOfTrailingZeros(Float.floatToRawIntBits(weight) | HIDDEN_BIT);
      magnitudes[exponent] += Math.abs(weight);
      units[exponent] = Math.min(units[exponent], Math.max(exponent, 1) + zeros);
    }
  }

  /**
   * Cuts the weights into bands of at most this magnitude, from the largest down. It leaves out the
   * faintest weights while their sizes add up to no more than what is negligible.
   */
  public List<Band> bands(double mostUnits, double negligible) {
    int faintest = 0;
    for (double left = negligible; faintest < Band.NOT_FINITE; faintest++) {
      left -= magnitudes[faintest];
      if (left < 0) {
        break;
      }
    }
    List<Band> bands = new ArrayList<>();
    for (int exponent = Band.NOT_FINITE - 1; exponent >= faintest; exponent--) {
      if (magnitudes[exponent] > 0) {
        int last = bands.size() - 1;
        Band wider = band(exponent, last < 0 ? exponent : bands.get(last).highest);
        if (last >= 0 && wider.magnitude <= mostUnits) {
          bands.set(last, wider);
        } else {
          bands.add(band(exponent, exponent));
        }
      }
    }
    return bands;
  }

  private Band band(int lowest, int highest) {
    int unit = Integer.MAX_VALUE;
    double magnitude = 0;
    for (int exponent = lowest; exponent <= highest; exponent++) {
      unit = Math.min(unit, units[exponent]);
      magnitude += magnitudes[exponent];
    }
    return new Band(lowest, highest, unit, Math.scalb(magnitude, Band.WHOLE - unit));
  }
}
