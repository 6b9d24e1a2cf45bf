package gpufilters.image;

import java.util.Arrays;

/** An immutable box of voxels, in the coordinates of the whole volume. */
public final class Region {
  private final int[] start;
  private final int[] size;

  public Region(int x, int y, int z, int width, int height, int depth) {
    this(new int[] {x, y, z}, new int[] {width, height, depth});
  }

  private Region(int[] start, int[] size) {
    this.start = start;
    this.size = size;
  }

  /** A box that starts at the origin. */
  public static Region ofSize(int width, int height, int depth) {
    return new Region(0, 0, 0, width, height, depth);
  }

  public int start(Axis axis) {
    return start[axis.ordinal()];
  }

  public int size(Axis axis) {
    return size[axis.ordinal()];
  }

  /** The first coordinate past the box. */
  public int end(Axis axis) {
    return start(axis) + size(axis);
  }

  public int x() {
    return start[0];
  }

  public int y() {
    return start[1];
  }

  public int z() {
    return start[2];
  }

  public int width() {
    return size[0];
  }

  public int height() {
    return size[1];
  }

  public int depth() {
    return size[2];
  }

  public long voxels() {
    return (long) size[0] * size[1] * size[2];
  }

  /** This box with another extent on one axis. */
  public Region with(Axis axis, int newStart, int newSize) {
    Region changed = new Region(start.clone(), size.clone());
    changed.start[axis.ordinal()] = newStart;
    changed.size[axis.ordinal()] = newSize;
    return changed;
  }

  /** This box with another box's extent on one axis. */
  public Region with(Axis axis, Region other) {
    return with(axis, other.start(axis), other.size(axis));
  }

  /** How many cells of this size cover the box along an axis. */
  public int cellCount(Region cell, Axis axis) {
    return (size(axis) - 1) / cell.size(axis) + 1;
  }

  /** How many cells of this size cover the box. */
  public long cellCount(Region cell) {
    return (long) cellCount(cell, Axis.X) * cellCount(cell, Axis.Y) * cellCount(cell, Axis.Z);
  }

  /** One of those cells, numbered with x fastest and cut off at the box's end. */
  public Region cell(Region cell, long index) {
    Region placed = this;
    long rest = index;
    for (Axis axis : Axis.values()) {
      int count = cellCount(cell, axis);
      int from = start(axis) + (int) (rest % count) * cell.size(axis);
      placed = placed.with(axis, from, Math.min(cell.size(axis), end(axis) - from));
      rest /= count;
    }
    return placed;
  }

  public boolean contains(Region other) {
    for (Axis axis : Axis.values()) {
      if (other.start(axis) < start(axis) || other.end(axis) > end(axis)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Region
        && Arrays.equals(start, ((Region) other).start)
        && Arrays.equals(size, ((Region) other).size);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(start) + Arrays.hashCode(size);
  }

  @Override
  public String toString() {
    return width() + "x" + height() + "x" + depth() + " at " + Arrays.toString(start);
  }
}
