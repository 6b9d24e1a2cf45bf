package gpufilters.engine.host;

/** Comparisons on rows of {@link SortKeys}. A result may go to a row that is read. */
enum KeyRows {
  /** Java 8 to 17 vectorise neither a branch nor Math.min on ints. */
  WITH_MASKS,

  /** Java 21 does, but often fails on the masks' longer loops. */
  WITH_MIN_AND_MAX {
    @Override
    void least(int[] result, int[] first, int[] second, int count) {
      for (int i = 0; i < count; i++) {
        result[i] = Math.min(first[i], second[i]);
      }
    }

    @Override
    void greatest(int[] result, int[] first, int[] second, int count) {
      for (int i = 0; i < count; i++) {
        result[i] = Math.max(first[i], second[i]);
      }
    }

    @Override
    void order(int[] least, int[] greatest, int[] first, int[] second, int count) {
      for (int i = 0; i < count; i++) {
        int key = first[i];
        int other = second[i];
        least[i] = Math.min(key, other);
        greatest[i] = Math.max(key, other);
      }
    }
  };

  static final KeyRows FASTEST = Jit.IS_RECENT ? WITH_MIN_AND_MAX : WITH_MASKS;

  /** All ones if the first key is less than the second, even where their difference overflows. */
  private static int less(int first, int second) {
    int difference = first - second;
    return (difference ^ ((first ^ second) & (difference ^ first))) >> 31;
  }

  void least(int[] result, int[] first, int[] second, int count) {
    for (int i = 0; i < count; i++) {
      int key = first[i];
      int other = second[i];
      result[i] = other ^ ((key ^ other) & less(key, other));
    }
  }

  void greatest(int[] result, int[] first, int[] second, int count) {
    for (int i = 0; i < count; i++) {
      int key = first[i];
      int other = second[i];
      result[i] = key ^ ((key ^ other) & less(key, other));
    }
  }

  void order(int[] least, int[] greatest, int[] first, int[] second, int count) {
    for (int i = 0; i < count; i++) {
      int key = first[i];
      int other = second[i];
      int swap = (key ^ other) & less(key, other);
      least[i] = other ^ swap;
      greatest[i] = key ^ swap;
    }
  }

  static boolean anyFrom(int lowest, int[] row, int count) {
    int allLess = -1;
    for (int i = 0; i < count; i++) {
      allLess &= less(row[i], lowest);
    }
    return allLess == 0;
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
