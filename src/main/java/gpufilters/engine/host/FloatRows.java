package gpufilters.engine.host;

/**
 * Arithmetic on rows of floats. The JIT compiler vectorises a loop only if it is short and all its
 * arrays take the same index, so callers shift rows with System.arraycopy.
 */
final class FloatRows {
  private FloatRows() {}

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
