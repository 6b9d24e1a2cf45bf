package gpufilters.engine.host;

import java.util.Arrays;

/**
 * A window as a set of bits, for a patch in which each voxel has a level of its own: its rank. It
 * walks past 64 ranks at a time.
 */
final class RankBits implements Tally {
  private final int[] ranks;
  private final long[] words;
  private int pivotWord;
  private int belowPivot;

  RankBits(int[] ranks) {
    this.ranks = ranks;
    words = new long[ranks.length / Long.SIZE + 1];
  }

  @Override
  public void clear(int highestLevel) {
    Arrays.fill(words, 0);
    pivotWord = 0;
    belowPivot = 0;
  }

  @Override
  public void add(int voxel) {
    int rank = ranks[voxel];
    words[rank >> 6] ^= 1L << rank;
    belowPivot += ((rank >> 6) - pivotWord) >>> 31;
  }

  @Override
  public void move(int[] offsets, int to, int from) {
    int below = belowPivot;
    for (int offset : offsets) {
      int entering = ranks[to + offset];
      int leaving = ranks[from - offset];
      words[entering >> 6] ^= 1L << entering;
      words[leaving >> 6] ^= 1L << leaving;
      below += (((leaving >> 6) - pivotWord) >> 31) - (((entering >> 6) - pivotWord) >> 31);
    }
    belowPivot = below;
  }

  @Override
  public int levelAt(int position) {
    int word = pivotWord;
    int below = belowPivot;
    while (below > position) {
      below -= Long.bitCount(words[--word]);
    }
    while (below + Long.bitCount(words[word]) <= position) {
      below += Long.bitCount(words[word++]);
    }
    pivotWord = word;
    belowPivot = below;
    return word * Long.SIZE + setBit(words[word], position - below);
  }

  /** The place of the set bit that has so many below it, by halving without a branch. */
  private static int setBit(long bits, int setBelow) {
    int place = 0;
    for (int width = Long.SIZE / 2; width > 0; width /= 2) {
      int tooMany = (setBelow - Long.bitCount(bits & ((1L << (place + width)) - 1))) >> 31;
      place += width & ~tooMany;
    }
    return place;
  }
}
