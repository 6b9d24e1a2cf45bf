package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.Footprint;
import gpufilters.graph.Outside;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;

/**
 * A patch with its halo in one array of levels: small numbers from 0 that sort as the keys do.
 * Voxels that do not count have the highest levels.
 */
final class PaddedPatch {
  private static final int WIDEST_DIGIT = 11;
  private static final int VOXELS_PER_POLL = 1 << 16;

  final int[] levels;
  private final Job job;
  private final Footprint window;
  private final int firstSkippedKey;
  private final int[] digitStarts = Scratch.ints(1 << WIDEST_DIGIT);

  /** The voxels in sorted order; once they have their levels, each level's key. */
  private int[] sorted;

  private int[] spare;
  private Region region;
  private int count;
  private int lowestKey;
  private int spacing;
  private int highestLevel;
  private int firstSkippedLevel;
  private boolean renumbered;
  private boolean ranked;

  PaddedPatch(Job job, Footprint window, int mostVoxels, RankRule rule) {
    this.job = job;
    this.window = window;
    levels = Scratch.ints(mostVoxels);
    firstSkippedKey = rule.firstSkipped;
  }

  /**
   * Keeps the keys' spacing if that takes no more than so many levels. Otherwise it numbers the
   * distinct keys, and if even those are too many, gives each voxel a level of its own.
   */
  void load(HostBlock input, Outside outside, Region patch, int mostLevels) {
    int dx = window.radius(Axis.X);
    int dy = window.radius(Axis.Y);
    int dz = window.radius(Axis.Z);
    region =
        new Region(
            patch.x() - dx,
            patch.y() - dy,
            patch.z() - dz,
            patch.width() + 2 * dx,
            patch.height() + 2 * dy,
            patch.depth() + 2 * dz);
    count = (int) region.voxels();
    RowReader reader = new RowReader(input, outside, region.x(), region.width());
    HostStep.forEachRow(
        job,
        region,
        (y, z) -> reader.readKeys(y, z, levels, offset(0, y - region.y(), z - region.z())));
    boolean skips = startAtZero();
    spacing = 1;
    if (highestLevel != 0 && hasTwoLevels()) {
      closeUp();
    }
    firstSkippedLevel = skips ? highestLevel : Integer.MAX_VALUE;
    renumbered = Integer.toUnsignedLong(highestLevel) >= mostLevels;
    ranked = false;
    if (renumbered) {
      sort();
      renumber(mostLevels, skips);
    }
  }

  /** Leaves unsigned levels, and says whether any voxel does not count. */
  private boolean startAtZero() {
    int lowest = Integer.MAX_VALUE;
    int highest = Integer.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      lowest = Math.min(lowest, levels[i]);
      highest = Math.max(highest, levels[i]);
    }
    boolean skips = highest >= firstSkippedKey;
    if (skips) {
      highest = lowest;
      for (int i = 0; i < count; i++) {
        highest = levels[i] < firstSkippedKey ? Math.max(highest, levels[i] + 1) : highest;
      }
    }
    for (int i = 0; i < count; i++) {
      levels[i] = Math.min(levels[i], highest) - lowest;
    }
    lowestKey = lowest;
    highestLevel = highest - lowest;
    return skips;
  }

  private boolean hasTwoLevels() {
    int others = 0;
    for (int i = 0; i < count && others == 0; i++) {
      others = differ(levels[i], 0) & differ(levels[i], highestLevel);
    }
    return others == 0;
  }

  /** Makes two levels 0 and 1. */
  private void closeUp() {
    for (int i = 0; i < count; i++) {
      levels[i] = differ(levels[i], 0);
    }
    spacing = highestLevel;
    highestLevel = 1;
  }

  /** A radix sort of the voxels' indices. */
  private void sort() {
    if (sorted == null) {
      sorted = Scratch.ints(levels.length);
      spare = Scratch.ints(levels.length);
    }
    for (int i = 0; i < count; i++) {
      sorted[i] = i;
    }
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(highestLevel);
    int passes = (bits - 1) / WIDEST_DIGIT + 1;
    int digitBits = (bits - 1) / passes + 1;
    for (int pass = 0; pass < passes; pass++) {
      sortByDigit(pass * digitBits, (1 << digitBits) - 1);
    }
  }

  private void sortByDigit(int shift, int mask) {
    Arrays.fill(digitStarts, 0, mask + 1, 0);
    for (int i = 0; i < count; i++) {
      digitStarts[(levels[i] >>> shift) & mask]++;
    }
    int total = 0;
    for (int digit = 0; digit <= mask; digit++) {
      int size = digitStarts[digit];
      digitStarts[digit] = total;
      total += size;
    }
    int[] from = sorted;
    int[] to = spare;
    for (int i = 0; i < count; i++) {
      poll(i);
      int voxel = from[i];
      to[digitStarts[(levels[voxel] >>> shift) & mask]++] = voxel;
    }
    sorted = to;
    spare = from;
  }

  private void renumber(int mostLevels, boolean skips) {
    int distinct = 1;
    for (int i = 1; i < count && distinct <= mostLevels; i++) {
      poll(i);
      distinct += differ(levels[sorted[i - 1]], levels[sorted[i]]);
    }
    ranked = distinct > mostLevels;
    int leastStep = ranked ? 1 : 0;
    int level = -1;
    int previous = ~levels[sorted[0]];
    for (int i = 0; i < count; i++) {
      poll(i);
      int voxel = sorted[i];
      int unsigned = levels[voxel];
      level += leastStep | differ(previous, unsigned);
      previous = unsigned;
      levels[voxel] = level;
      sorted[level] = unsigned + lowestKey;
    }
    highestLevel = level;
    if (skips) {
      firstSkippedLevel = level;
      while (firstSkippedLevel > 0 && sorted[firstSkippedLevel - 1] == sorted[level]) {
        firstSkippedLevel--;
      }
    }
  }

  /** The widest windows have millions of voxels, which these loops visit out of order. */
  private void poll(int index) {
    if (index % VOXELS_PER_POLL == 0) {
      job.checkCancelled();
    }
  }

  /** 1 or 0, without a branch that noise would mislead. */
  private static int differ(int first, int second) {
    return ((first - second) | (second - first)) >>> 31;
  }

  int offset(int dx, int dy, int dz) {
    return (dz * region.height() + dy) * region.width() + dx;
  }

  int highestLevel() {
    return highestLevel;
  }

  /** Whether each voxel has a level of its own. */
  boolean isRanked() {
    return ranked;
  }

  boolean skipsAny() {
    return firstSkippedLevel <= highestLevel;
  }

  /** 1 if the voxel does not count, otherwise 0. */
  int skips(int voxel) {
    return (firstSkippedLevel - 1 - levels[voxel]) >>> 31;
  }

  int key(int level) {
    return renumbered ? sorted[level] : level * spacing + lowestKey;
  }

  /** A voxel inside the image that does not count is a NaN. */
  int keyOf(int voxel) {
    return skips(voxel) == 1 ? SortKeys.NAN : key(levels[voxel]);
  }
}
