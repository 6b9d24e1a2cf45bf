package gpufilters.engine.host;

import gpufilters.engine.Job;
import java.util.Arrays;

/**
 * Sorts a patch once, which gives each voxel a rank of its own. A window is then a set of bits, one
 * for each rank, and 64 ranks are counted at a time, however far apart their levels are.
 */
final class RankBits implements Tally {
  private static final int WIDEST_DIGIT = 11;

  private final Job job;
  private final int[] starts = new int[1 << WIDEST_DIGIT];
  private final long[] words;
  private int[] voxelsByRank;
  private int[] ranks;
  private int[] levels;
  private int pivotWord;
  private int belowPivot;

  RankBits(Job job, int mostVoxels) {
    this.job = job;
    words = new long[mostVoxels / Long.SIZE + 1];
    voxelsByRank = new int[mostVoxels];
    ranks = new int[mostVoxels];
  }

  /** Starts on a patch with an empty window. Its levels are unsigned, from 0 to the highest. */
  RankBits restart(int[] patchLevels, int count, int highest) {
    levels = patchLevels;
    for (int i = 0; i < count; i++) {
      voxelsByRank[i] = i;
    }
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(highest | 1);
    int passes = (bits - 1) / WIDEST_DIGIT + 1;
    int digitBits = (bits - 1) / passes + 1;
    for (int pass = 0; pass < passes; pass++) {
      job.checkCancelled();
      sortByDigit(count, pass * digitBits, (1 << digitBits) - 1);
    }
    for (int rank = 0; rank < count; rank++) {
      ranks[voxelsByRank[rank]] = rank;
    }
    Arrays.fill(words, 0);
    pivotWord = 0;
    belowPivot = 0;
    return this;
  }

  /** One pass of a radix sort. The ranks, not yet known, lend their array. */
  private void sortByDigit(int count, int shift, int mask) {
    Arrays.fill(starts, 0, mask + 1, 0);
    for (int i = 0; i < count; i++) {
      starts[(levels[i] >>> shift) & mask]++;
    }
    int total = 0;
    for (int digit = 0; digit <= mask; digit++) {
      int size = starts[digit];
      starts[digit] = total;
      total += size;
    }
    int[] from = voxelsByRank;
    int[] to = ranks;
    for (int i = 0; i < count; i++) {
      int voxel = from[i];
      to[starts[(levels[voxel] >>> shift) & mask]++] = voxel;
    }
    voxelsByRank = to;
    ranks = from;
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
  public int applyAsInt(int position) {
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
    long bits = words[word];
    for (int skipped = below; skipped < position; skipped++) {
      bits &= bits - 1;
    }
    return levels[voxelsByRank[word * Long.SIZE + Long.numberOfTrailingZeros(bits)]];
  }
}
