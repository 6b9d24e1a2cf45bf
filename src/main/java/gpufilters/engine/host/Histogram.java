package gpufilters.engine.host;

import java.util.Arrays;

/** Huang's sliding histogram, for patches with few levels. */
final class Histogram implements Tally {
  private final int[] levels;
  private int[] counts = new int[0];
  private int pivot;
  private int belowPivot;

  Histogram(int[] levels) {
    this.levels = levels;
  }

  @Override
  public void clear(int highestLevel) {
    if (counts.length <= highestLevel) {
      counts = Scratch.ints(2 * Integer.highestOneBit(highestLevel | 1));
    }
    Arrays.fill(counts, 0, highestLevel + 1, 0);
    pivot = 0;
    belowPivot = 0;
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
  public int levelAt(int position) {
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
