package gpufilters.parity;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.Random;

/** Kinds of test image. Those that only floats can hold are noise in the integer types. */
public enum Content {
  /** Every level, or floats of both signs. */
  NOISE,
  /** A ramp with a little noise, as in a micrograph. */
  RAMP,
  TWO_LEVELS,
  CONSTANT,
  /** Mostly the highest level. */
  SATURATED,
  /** Ones with an occasional 1e20, which a running sum never recovers from. */
  HUGE_BESIDE_ONES,
  /** Noise with 1e20 of both signs, where even a sum in double shows its order. */
  CANCELLING,
  /** Noise with an occasional NaN or infinity. */
  NON_FINITE,
  /** So many NaNs and infinities that some windows hold nothing else. */
  MOSTLY_NON_FINITE,
  /** Floats so large that the sum of two overflows. */
  NEAR_OVERFLOW;

  private static final double[] SPECIALS = {
    Double.NaN, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0
  };

  public Volume volume(PixelType type, Region bounds, long seed) {
    Random random = new Random(seed);
    double top = type.isInteger() ? type.maxLevel() : 1000.5;
    double level = random.nextDouble() * top;
    double rarity = Math.min(0.2, 4.0 / bounds.voxels());
    boolean floatsOnly = compareTo(HUGE_BESIDE_ONES) >= 0;
    Content content = type.isInteger() && floatsOnly ? NOISE : this;
    return Volume.of(
        type,
        bounds,
        (x, y, z) -> {
          double noise = type.isInteger() ? random.nextDouble(top + 1) : random.nextGaussian() * 99;
          double chance = random.nextDouble();
          double value =
              switch (content) {
                case NOISE -> noise;
                case RAMP -> Math.min(top, level / 2 + 0.4 * x + 0.7 * y + z + 20 * chance);
                case TWO_LEVELS -> chance < 0.5 ? level / 4 : top - 1;
                case CONSTANT -> level;
                case SATURATED -> chance < 0.05 ? noise : top;
                case HUGE_BESIDE_ONES -> chance < rarity ? 1e20 : 1;
                case CANCELLING -> chance < 0.02 ? Math.copySign(1e20, noise) : noise;
                case NON_FINITE -> chance < rarity ? special(random) : noise;
                case MOSTLY_NON_FINITE -> chance < 0.9 ? special(random) : noise;
                case NEAR_OVERFLOW -> Float.MAX_VALUE * (1 - chance / 4) * (seed % 2 == 0 ? 1 : -1);
              };
          return type.isInteger() ? Math.floor(value) : value;
        });
  }

  private static double special(Random random) {
    return SPECIALS[random.nextInt(SPECIALS.length)];
  }
}
