package gpufilters.parity;

import gpufilters.graph.Mask;
import gpufilters.image.Region;
import java.util.Random;

/** The recipe of a mask. */
public record Weights(Region size, Kind kind, long seed) {
  /** The numbers in a mask. */
  public enum Kind {
    /** Whole numbers of both signs, and zeros. */
    WHOLE,
    ZERO_SUM,
    /** Whole numbers whose products with 16-bit levels pass 2^24. */
    LARGE_WHOLE,
    FRACTIONAL
  }

  public float[] values() {
    Random random = new Random(seed);
    float[] values = new float[(int) size.voxels()];
    float sum = 0;
    for (int i = 0; i < values.length; i++) {
      values[i] =
          switch (kind) {
            case WHOLE, ZERO_SUM -> random.nextInt(-3, 9);
            case LARGE_WHOLE -> random.nextInt(-20_000, 100_000);
            case FRACTIONAL -> random.nextFloat(-0.3f, 1);
          };
      sum += values[i];
    }
    if (kind == Kind.ZERO_SUM) {
      values[values.length / 2] -= sum;
    }
    return values;
  }

  public Mask mask() {
    return new Mask(size.width(), size.height(), size.depth(), values());
  }
}
