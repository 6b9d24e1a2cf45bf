package gpufilters.engine.host;

/**
 * Arithmetic on rows of floats. The JIT compiler vectorises a loop only if it is short and all its
 * arrays take the same index, so callers shift rows with System.arraycopy.
 */
final class FloatRows {
  /** An array's header and a cache line, counted in floats. */
  private static final int HEADER = 4;

  private static final int LINE = 16;

  private FloatRows() {}

  /**
   * A length at which an array and its header fill whole cache lines. Rows that lie side by side
   * then start alike, and a loop that aligns one of them aligns all.
   */
  static int aligned(int least) {
    return ((least + HEADER + LINE - 1) & -LINE) - HEADER;
  }

  static void scale(float[] result, float weight, float[] row, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = weight * row[i];
    }
  }

  static void addScaled(float[] sum, float weight, float[] row, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] += weight * row[i];
    }
  }

  static void addScaledPair(float[] sum, float weight, float[] before, float[] after, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] += weight * (before[i] + after[i]);
    }
  }

  /**
   * Adds three pairs in turn, which spares loads and stores of the sum. A fourth would make the
   * loop too long to vectorise.
   *
   * @param pairs the rows before and after, for each of the weights from the first on
   */
  static void addThreePairs(float[] sum, float[] weights, int first, float[][] pairs, int count) {
    float weight1 = weights[first];
    float weight2 = weights[first + 1];
    float weight3 = weights[first + 2];
    float[] before1 = pairs[0];
    float[] after1 = pairs[1];
    float[] before2 = pairs[2];
    float[] after2 = pairs[3];
    float[] before3 = pairs[4];
    float[] after3 = pairs[5];
    for (int i = 0; i < count; i++) {
      sum[i] =
          sum[i]
              + weight1 * (before1[i] + after1[i])
              + weight2 * (before2[i] + after2[i])
              + weight3 * (before3[i] + after3[i]);
    }
  }

  /** For rows without NaN. */
  static void least(float[] result, float[] first, float[] second, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = Math.min(first[i], second[i]);
    }
  }

  static void sum(float[] result, float[] first, float[] second, float[] third, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = first[i] + second[i] + third[i];
    }
  }
}
