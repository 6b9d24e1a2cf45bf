package gpufilters.graph;

import gpufilters.Shape;
import gpufilters.image.Axis;

/**
 * The window of a box or rank filter. It is symmetric on every axis, and each line through it is
 * one unbroken span. The shape also decides the rules for rounding, even counts and NaN: an
 * ellipsoid follows ImageJ's 3D filters, a disc or a square its 2D filters.
 */
public final class Footprint {
  private final Shape shape;

  /**
   * Per axis: a square's radius, a disc's bound on the squared distance, or an ellipsoid's 1/r².
   */
  private final double[] scale;

  private final int[] radii;
  private final long count;

  private Footprint(Shape shape, double[] scale, int[] bounds) {
    this.shape = shape;
    this.scale = scale;
    radii = bounds;
    for (Axis axis : Axis.SPACE) {
      radii[axis.ordinal()] = halfSpan(axis, 0, 0, 0);
    }
    count = shape == Shape.SQUARE ? (long) span(Axis.X) * span(Axis.Y) * span(Axis.Z) : countRows();
  }

  public static Footprint square(int x, int y, int z) {
    return new Footprint(Shape.SQUARE, new double[] {x, y, z}, new int[] {x, y, z});
  }

  /** ImageJ's 2D window, or with unequal radii the ellipse that has its bound on each axis. */
  public static Footprint disc(double x, double y) {
    double[] bounds = {discBound(x), discBound(y), 0};
    return new Footprint(Shape.DISC, bounds, new int[] {(int) x + 2, (int) y + 2, 0});
  }

  /** ImageJ's 3D window. A radius of 0 flattens its axis. */
  public static Footprint ellipsoid(double x, double y, double z) {
    float[] radii = {(float) x, (float) y, (float) z};
    double[] inverseSquares = new double[3];
    int[] bounds = new int[3];
    for (int i = 0; i < 3; i++) {
      float square = radii[i] * radii[i];
      inverseSquares[i] = square == 0 ? 0 : 1.0 / square;
      bounds[i] = square == 0 ? 0 : (int) Math.ceil(radii[i]);
    }
    return new Footprint(Shape.ELLIPSOID, inverseSquares, bounds);
  }

  /** ImageJ widens two ranges of radii, to keep the windows of its earliest versions. */
  private static long discBound(double radius) {
    double widened = radius;
    if (radius >= 1.5 && radius < 1.75) {
      widened = 1.75;
    } else if (radius >= 2.5 && radius < 2.85) {
      widened = 2.85;
    }
    return (long) (widened * widened) + 1;
  }

  private long countRows() {
    long total = 0;
    for (int dz = -radii[2]; dz <= radii[2]; dz++) {
      for (int dy = -radii[1]; dy <= radii[1]; dy++) {
        total += Math.max(0, 2 * halfSpan(Axis.X, 0, dy, dz) + 1);
      }
    }
    return total;
  }

  public Shape shape() {
    return shape;
  }

  /** The number of voxels in the window: always odd. */
  public long count() {
    return count;
  }

  /** The largest offset in the window on an axis. */
  public int radius(Axis axis) {
    return radii[axis.ordinal()];
  }

  /** The side of the window's bounding box. */
  public int span(Axis axis) {
    return 2 * radius(axis) + 1;
  }

  public Halo halo() {
    return new Halo(radii[0], radii[1], radii[2]);
  }

  /** The largest dx² + dy² in a disc of equal radii, or -1 for any other window. */
  public int circleBound() {
    return shape == Shape.DISC && scale[0] == scale[1] ? (int) scale[0] : -1;
  }

  public boolean contains(int dx, int dy, int dz) {
    if (Math.abs(dx) > radii[0] || Math.abs(dy) > radii[1] || Math.abs(dz) > radii[2]) {
      return false;
    }
    double xx = (double) dx * dx;
    double yy = (double) dy * dy;
    switch (shape) {
      case DISC:
        return xx * scale[1] + yy * scale[0] <= scale[0] * scale[1];
      case ELLIPSOID:
        return xx * scale[0] + yy * scale[1] + (double) dz * dz * scale[2] <= 1;
      default:
        return true;
    }
  }

  /**
   * How far the window reaches to either side along an axis, on the line through the given offset
   * (whose value on that axis is ignored), or -1 if the line misses the window.
   */
  public int halfSpan(Axis axis, int dx, int dy, int dz) {
    int inside = -1;
    int outside = radius(axis) + 1;
    while (outside - inside > 1) {
      int middle = (inside + outside) / 2;
      if (contains(
          axis == Axis.X ? middle : dx,
          axis == Axis.Y ? middle : dy,
          axis == Axis.Z ? middle : dz)) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    return inside;
  }

  /** Equal for equal windows, so it can name what was derived from one. */
  @Override
  public String toString() {
    return shape + " " + scale[0] + " " + scale[1] + " " + scale[2];
  }
}
