package gpufilters.engine.host;

import java.util.Arrays;

/** Huang's sliding histogram, for patches with few levels. */
final class Histogram implements Tally {
  private int[] counts = new int[0];
  private int[] levels;
  private int pivot;
  private int belowPivot;

  /** Starts on a patch with an empty window. Its levels run from 0 to the highest. */
  Histogram restart(int[] patchLevels, int highest) {
    levels = patchLevels;
    if (counts.length <= highest) {
      counts = new int[highest + 1];
    }
    Arrays.fill(counts, 0, highest + 1, 0);
    pivot = 0;
    belowPivot = 0;
    return this;
  }

  @Override
  public void add(int voxel) {
    counts[levels[voxel]]++;
    belowPivot += (levels[voxel] - pivot) >>> 31;
  }

  @Override
  public void move(int[] offsets, int to, int from) {
    int below = belowPivot;
    for (int offset : offsets) {
      int entering = levels[to + offset];
      int leaving = levels[from - offset];
      counts[entering]++;
      counts[leaving]--;
      below += ((leaving - pivot) >> 31) - ((entering - pivot) >> 31);
    }
    belowPivot = below;
  }

  @Override
  public int applyAsInt(int position) {
    int level = pivot;
    int below = belowPivot;
    while (below > position) {
      below -= counts[--level];
    }
    while (below + counts[level] <= position) {
      below += counts[level++];
    }
    pivot = level;
    belowPivot = below;
    return level;
  }
}
