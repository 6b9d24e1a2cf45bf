package gpufilters.engine.host;

/**
 * Comparisons on rows of {@link Keys}. They use masks because the JIT compilers of Java 8 to 17
 * vectorise neither a branch nor Math.min on ints.
 */
final class KeyRows {
  private KeyRows() {}

  /** All ones if the first key is less than the second, even where their difference overflows. */
  private static int less(int first, int second) {
    int difference = first - second;
    return (difference ^ ((first ^ second) & (difference ^ first))) >> 31;
  }

  /** The result may be one of the rows. */
  static void least(int[] result, int[] first, int[] second, int count) {
    for (int i = 0; i < count; i++) {
      int key = first[i];
      int other = second[i];
      result[i] = other ^ ((key ^ other) & less(key, other));
    }
  }

  /** Leaves the smaller of each pair in the lower row, and the larger in the upper. */
  static void order(int[] lower, int[] upper, int count) {
    for (int i = 0; i < count; i++) {
      int key = lower[i];
      int other = upper[i];
      int swap = (key ^ other) & less(other, key);
      lower[i] = key ^ swap;
      upper[i] = other ^ swap;
    }
  }

  /**
   * One row's part in replacing a key in sorted columns: the next row closes the gap that the
   * leaving key left, and the larger of this row and the carried key is carried on.
   */
  static void exchange(int[] row, int[] next, int[] leaving, int[] carried, int count) {
    closeGap(row, next, leaving, count);
    order(row, carried, count);
  }

  private static void closeGap(int[] row, int[] next, int[] leaving, int count) {
    for (int i = 0; i < count; i++) {
      int key = row[i];
      int above = next[i];
      row[i] = above ^ ((key ^ above) & less(key, leaving[i]));
    }
  }

  /** The same where no key is negative, which is short enough to vectorise as one loop. */
  static void exchangeLevels(int[] row, int[] next, int[] leaving, int[] carried, int count) {
    for (int i = 0; i < count; i++) {
      int key = row[i];
      int above = next[i];
      int kept = above ^ ((key ^ above) & ((key - leaving[i]) >> 31));
      int other = carried[i];
      int difference = kept - other;
      int shortfall = difference & (difference >> 31);
      row[i] = other + shortfall;
      carried[i] = kept - shortfall;
    }
  }

  /** Reverses the order of the keys, except that those of NaN and absent pixels stay on top. */
  static void invertPresent(int[] row, int count) {
    for (int i = 0; i < count; i++) {
      int key = row[i];
      int overflows = (~key & (key + 2)) >> 31;
      row[i] = ~(key ^ overflows);
    }
  }

  /** Lowers the keys to a cap, then flips the bits of the inversion. */
  static void capAndInvert(int[] row, int cap, int inversion, int count) {
    for (int i = 0; i < count; i++) {
      int key = row[i];
      row[i] = cap ^ ((key ^ cap) & less(key, cap)) ^ inversion;
    }
  }
}
