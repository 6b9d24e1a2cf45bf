package gpufilters.engine.host;

import gpufilters.image.PixelType;
import java.util.stream.IntStream;

/** A row with a margin on both sides, and the terms of a symmetric sum along it. */
abstract class PaddedRow {
  /** The margin, which is also the farthest tap. */
  final int reach;

  PaddedRow(int reach) {
    this.reach = reach;
  }

  /** The faster kind for pixels of this type, and rows up to this width without their margins. */
  static PaddedRow of(PixelType type, int width, int reach) {
    return type.isInteger() && Jit.IS_RECENT ? new Levels(width, reach) : new Floats(width, reach);
  }

  abstract void load(RowReader reader, int y, int z);

  /** The first column after the margin is 0. */
  abstract float value(int column);

  abstract void scale(float[] result, float weight, int count);

  /** From the nearest tap outwards, adds its weight times the sum of its two pixels. */
  abstract void addPairs(float[] sum, float[] weights, int count);

  /** The compiler fears that a sum overlaps a row of floats, so each tap needs a shifted copy. */
  static final class Floats extends PaddedRow {
    final float[] values;
    private final float[][] shifted;

    Floats(int width, int reach) {
      super(reach);
      values = Scratch.floats(width + 2 * reach);
      shifted = Scratch.floats(6, FloatRows.aligned(width));
    }

    @Override
    void load(RowReader reader, int y, int z) {
      reader.read(y, z, values);
    }

    @Override
    float value(int column) {
      return values[reach + column];
    }

    @Override
    void scale(float[] result, float weight, int count) {
      System.arraycopy(values, reach, shifted[0], 0, count);
      FloatRows.scale(result, weight, shifted[0], count);
    }

    @Override
    void addPairs(float[] sum, float[] weights, int count) {
      int k = 1;
      for (; k + 2 <= reach; k += 3) {
        shift(k, 3, count);
        FloatRows.addThreePairs(sum, weights, k, shifted, count);
      }
      for (; k <= reach; k++) {
        shift(k, 1, count);
        FloatRows.addScaledPair(sum, weights[k], shifted[0], shifted[1], count);
      }
    }

    private void shift(int distance, int pairs, int count) {
      for (int pair = 0; pair < pairs; pair++) {
        System.arraycopy(values, reach - distance - pair, shifted[2 * pair], 0, count);
        System.arraycopy(values, reach + distance + pair, shifted[2 * pair + 1], 0, count);
      }
    }
  }

  /** Ints cannot overlap a sum, and need no copies. Two levels add up to the same as in float. */
  static final class Levels extends PaddedRow {
    private final int[] levels;

    /**
     * Each holds its index. A loop is not vectorised if it can tell that two loads are neighbours.
     */
    private final int[] starts;

    Levels(int width, int reach) {
      super(reach);
      levels = Scratch.ints(width + 2 * reach);
      starts = IntStream.rangeClosed(0, 2 * reach).toArray();
    }

    @Override
    void load(RowReader reader, int y, int z) {
      reader.readKeys(y, z, levels, 0);
    }

    @Override
    float value(int column) {
      return levels[reach + column];
    }

    @Override
    void scale(float[] result, float weight, int count) {
      for (int i = 0; i < count; i++) {
        result[i] = weight * levels[reach + i];
      }
    }

    @Override
    void addPairs(float[] sum, float[] weights, int count) {
      int k = 1;
      for (; k < reach; k += 2) {
        addTwo(sum, weights, k, count);
      }
      if (k == reach) {
        addOne(sum, weights[k], 0, 2 * reach, count);
      }
    }

    private void addOne(float[] sum, float weight, int before, int after, int count) {
      for (int i = 0; i < count; i++) {
        sum[i] += weight * (levels[before + i] + levels[after + i]);
      }
    }

    private void addTwo(float[] sum, float[] weights, int k, int count) {
      float near = weights[k];
      float far = weights[k + 1];
      int nearBefore = starts[reach - k];
      int nearAfter = starts[reach + k];
      int farBefore = starts[reach - k - 1];
      int farAfter = starts[reach + k + 1];
      for (int i = 0; i < count; i++) {
        sum[i] =
            sum[i]
                + near * (levels[nearBefore + i] + levels[nearAfter + i])
                + far * (levels[farBefore + i] + levels[farAfter + i]);
      }
    }
  }
}
