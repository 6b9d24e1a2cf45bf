package gpufilters.engine.host;

import gpufilters.Shape;
import gpufilters.graph.Footprint;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;

/** Counts the voxels of a window that lie inside the image, for one thread. */
final class InsideCounter {
  private final Footprint window;
  private final Region image;
  private final int radius;

  /** Null for a square, whose lines need no list. */
  private final Edge lines;

  /** For each distance from 0 to the radius, the voxels in one cross-section of the window. */
  private final long[] sections;

  /** For each distance, the voxels on one side of the centre's section up to that distance. */
  private final long[] within;

  InsideCounter(Footprint window, Region image) {
    this.window = window;
    this.image = image;
    radius = window.radius(Axis.X);
    lines = window.shape() == Shape.SQUARE ? null : new Edge(window, Axis.X);
    sections = new long[radius + 1];
    within = new long[radius + 1];
  }

  void count(int x, int y, int z, double[] counts, int count) {
    Arrays.fill(sections, 0);
    if (lines == null) {
      sections[radius] = lengthInside(y, Axis.Y) * lengthInside(z, Axis.Z);
    } else {
      for (int i = 0; i < lines.size(); i++) {
        if (isInside(y + lines.dy[i], Axis.Y) && isInside(z + lines.dz[i], Axis.Z)) {
          sections[lines.dx[i]]++;
        }
      }
    }
    for (int distance = radius; distance > 0; distance--) {
      sections[distance - 1] += sections[distance];
    }
    for (int distance = 1; distance <= radius; distance++) {
      within[distance] = within[distance - 1] + sections[distance];
    }
    Arrays.fill(counts, 0, count, (double) (sections[0] + 2 * within[radius]));
    for (int i = 0; i < Math.min(count, radius - x); i++) {
      counts[i] -= (double) (within[radius] - within[x + i]);
    }
    for (int i = Math.max(0, image.width() - radius - x); i < count; i++) {
      counts[i] -= (double) (within[radius] - within[image.width() - 1 - x - i]);
    }
  }

  private boolean isInside(int coordinate, Axis axis) {
    return coordinate >= 0 && coordinate < image.size(axis);
  }

  private long lengthInside(int centre, Axis axis) {
    int reach = window.radius(axis);
    return 1L + Math.min(reach, centre) + Math.min(reach, image.size(axis) - 1 - centre);
  }
}
