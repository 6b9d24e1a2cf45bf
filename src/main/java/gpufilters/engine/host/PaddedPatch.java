package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.filter.Footprint;
import gpufilters.filter.Outside;
import gpufilters.image.Axis;
import gpufilters.image.Region;

/**
 * A patch with its halo in one array of unsigned levels: each voxel's key less the lowest key.
 * Voxels that do not count lie one level above all others.
 */
final class PaddedPatch {
  final int[] levels;
  private final Footprint window;
  private final int firstSkipped;
  private Region region;
  private int lowestKey;
  private int highestLevel;
  private boolean skipsAny;

  PaddedPatch(Footprint window, int mostVoxels, RankRule rule) {
    this.window = window;
    levels = new int[mostVoxels];
    firstSkipped = rule.firstSkipped;
  }

  void load(Job job, Block input, Outside outside, Region patch) {
    region = patch;
    for (Axis axis : Axis.values()) {
      int radius = window.radius(axis);
      region = region.with(axis, patch.start(axis) - radius, patch.size(axis) + 2 * radius);
    }
    RowReader reader = new RowReader(input, outside, region.x(), region.width());
    Step.forEachRow(
        job,
        region,
        (y, z) -> reader.readKeys(y, z, levels, offset(0, y - region.y(), z - region.z())));
    int count = count();
    int lowest = Integer.MAX_VALUE;
    int highest = Integer.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      lowest = Math.min(lowest, levels[i]);
      highest = Math.max(highest, levels[i]);
    }
    skipsAny = highest >= firstSkipped;
    if (skipsAny) {
      highest = highestCounted(lowest, count) + 1;
    }
    lowestKey = lowest;
    highestLevel = highest - lowest;
    for (int i = 0; i < count; i++) {
      levels[i] = Math.min(levels[i], highest) - lowest;
    }
  }

  /** One less than the lowest key if no voxel counts. */
  private int highestCounted(int lowest, int count) {
    int highest = lowest - 1;
    for (int i = 0; i < count; i++) {
      if (levels[i] < firstSkipped) {
        highest = Math.max(highest, levels[i]);
      }
    }
    return highest;
  }

  int count() {
    return (int) region.voxels();
  }

  int offset(int dx, int dy, int dz) {
    return (dz * region.height() + dy) * region.width() + dx;
  }

  int highestLevel() {
    return highestLevel;
  }

  boolean skipsAny() {
    return skipsAny;
  }

  /** 1 if the voxel does not count, otherwise 0. */
  int skips(int voxel) {
    return skipsAny && levels[voxel] == highestLevel ? 1 : 0;
  }

  int key(int level) {
    return level + lowestKey;
  }

  /** A voxel inside the image that does not count is a NaN. */
  int keyOf(int voxel) {
    return skips(voxel) == 1 ? Keys.NAN : key(levels[voxel]);
  }
}
