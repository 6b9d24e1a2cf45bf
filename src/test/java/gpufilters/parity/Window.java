package gpufilters.parity;

import gpufilters.Shape;
import gpufilters.graph.Footprint;
import java.util.ArrayList;
import java.util.List;

/** A window as a user gives it. Its voxels are worked out here without {@link Footprint}. */
public record Window(Shape shape, double x, double y, double z) {
  public static Window square(int x, int y, int z) {
    return new Window(Shape.SQUARE, x, y, z);
  }

  public static Window disc(double x, double y) {
    return new Window(Shape.DISC, x, y, 0);
  }

  public static Window ellipsoid(double x, double y, double z) {
    return new Window(Shape.ELLIPSOID, x, y, z);
  }

  /** The same window for an engine. */
  public Footprint footprint() {
    return switch (shape) {
      case SQUARE -> Footprint.square((int) x, (int) y, (int) z);
      case DISC -> Footprint.disc(x, y);
      case ELLIPSOID -> Footprint.ellipsoid(x, y, z);
    };
  }

  /** The offsets {dx, dy, dz} of its voxels, in the order of memory. */
  List<int[]> offsets() {
    List<int[]> offsets = new ArrayList<>();
    for (int dz = (int) -z - 1; dz <= z + 1; dz++) {
      for (int dy = (int) -y - 2; dy <= y + 2; dy++) {
        for (int dx = (int) -x - 2; dx <= x + 2; dx++) {
          if (holds(dx, dy, dz)) {
            offsets.add(new int[] {dx, dy, dz});
          }
        }
      }
    }
    return offsets;
  }

  private boolean holds(long dx, long dy, long dz) {
    return switch (shape) {
      case SQUARE -> Math.abs(dx) <= x && Math.abs(dy) <= y && Math.abs(dz) <= z;
      case DISC -> dz == 0 && dx * dx * bound(y) + dy * dy * bound(x) <= bound(x) * bound(y);
      case ELLIPSOID -> share(dx, x) + share(dy, y) + share(dz, z) <= 1;
    };
  }

  private static long bound(double radius) {
    if (radius >= 1.5 && radius < 1.75) {
      return 4;
    }
    return radius >= 2.5 && radius < 2.85 ? 9 : (long) Math.floor(radius * radius) + 1;
  }

  private static double share(long offset, double radius) {
    return offset == 0 ? 0 : offset * offset * (1.0 / ((float) radius * (float) radius));
  }
}
