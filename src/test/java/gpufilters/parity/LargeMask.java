package gpufilters.parity;

import gpufilters.graph.Mask;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.Random;

/** Kinds of mask that take different ways through the transforms and the passes. */
public enum LargeMask {
  POSITIVE,
  /** Whole numbers of both signs. */
  ZERO_SUM,
  /** Ones, with zeros in the corners. */
  DISC,
  /** A peak whose rim is some 10^15 times fainter. */
  STEEP,
  /** A 16-bit picture of a bead, whose products with 16-bit levels pass 2^24. */
  MEASURED,
  /** Of rank one, but for rounding. */
  GAUSSIAN,
  /** Of rank one, in whole numbers of both signs. */
  WHOLE_PRODUCTS;

  public Mask of(Region size, long seed) {
    if (this == ZERO_SUM) {
      return new Weights(size, Weights.Kind.ZERO_SUM, seed).mask();
    }
    Random random = new Random(seed);
    int[] factors = random.ints(size.width() + size.height() + size.depth(), -2, 6).toArray();
    Volume.Field weight =
        (x, y, z) -> {
          double squared =
              square(x, size.width()) + square(y, size.height()) + square(z, size.depth());
          return switch (this) {
            case POSITIVE -> random.nextDouble(0.1, 1);
            case DISC -> squared < 1 ? 1 : 0;
            case STEEP -> Math.exp(-25 * Math.sqrt(squared));
            case MEASURED -> Math.rint(60_000 * Math.exp(-20 * squared) + random.nextInt(-9, 30));
            case GAUSSIAN -> Math.exp(-3 * squared);
            default ->
                factors[x] * factors[size.width() + y] * (factors[factors.length - 1 - z] | 1);
          };
        };
    float[] weights = Volume.of(PixelType.FLOAT32, size, weight).values();
    return new Mask(size.width(), size.height(), size.depth(), weights);
  }

  /** Of the distance from the middle, in half sides. */
  private static double square(int at, int side) {
    return Math.pow((2.0 * at + 1 - side) / side, 2);
  }
}
