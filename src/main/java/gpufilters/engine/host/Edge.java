package gpufilters.engine.host;

import gpufilters.graph.Footprint;
import gpufilters.image.Axis;
import java.util.Arrays;

/**
 * The voxels that lead when a window moves up an axis, as offsets from its centre, in order of z
 * and then y. Each ends one line through the window; their negatives are the voxels that trail.
 */
final class Edge {
  final int[] dx;
  final int[] dy;
  final int[] dz;

  Edge(Footprint window, Axis axis) {
    int[] radii = {window.radius(Axis.X), window.radius(Axis.Y), window.radius(Axis.Z)};
    radii[axis.ordinal()] = 0;
    int[][] offsets = new int[3][Math.toIntExact(sizeBound(window, axis))];
    int count = 0;
    for (int z = -radii[2]; z <= radii[2]; z++) {
      for (int y = -radii[1]; y <= radii[1]; y++) {
        for (int x = -radii[0]; x <= radii[0]; x++) {
          int halfSpan = window.halfSpan(axis, x, y, z);
          if (halfSpan >= 0) {
            offsets[0][count] = x;
            offsets[1][count] = y;
            offsets[2][count] = z;
            offsets[axis.ordinal()][count++] = halfSpan;
          }
        }
      }
    }
    dx = Arrays.copyOf(offsets[0], count);
    dy = Arrays.copyOf(offsets[1], count);
    dz = Arrays.copyOf(offsets[2], count);
  }

  /** The area of the window's bounding box, seen along an axis. */
  static long sizeBound(Footprint window, Axis axis) {
    long box = (long) window.span(Axis.X) * window.span(Axis.Y) * window.span(Axis.Z);
    return box / window.span(axis);
  }

  int size() {
    return dx.length;
  }
}
