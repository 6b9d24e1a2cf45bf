package gpufilters.image;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** An immutable box on all five axes. A box of a volume has one channel and one frame. */
public final class Region implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Axis[] AXES = Axis.values();

  /** One pixel, at the origin. */
  public static final Region PIXEL = ofSize(1, 1, 1);

  private final int[] start;
  private final int[] size;

  public Region(int x, int y, int z, int width, int height, int depth) {
    this(new int[] {x, y, z, 0, 0}, new int[] {width, height, depth, 1, 1});
  }

  private Region(int[] start, int[] size) {
    this.start = start;
    this.size = size;
  }

  /** A box that starts at the origin. */
  public static Region ofSize(int width, int height, int depth) {
    return ofSize(width, height, depth, 1, 1);
  }

  public static Region ofSize(int width, int height, int slices, int channels, int frames) {
    return new Region(new int[AXES.length], new int[] {width, height, slices, channels, frames});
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

  /** Long.MAX_VALUE if they are too many to count. */
  public long voxels() {
    double roughly = (double) size[0] * size[1] * size[2] * size[3] * size[4];
    return roughly >= 0x1p62 ? Long.MAX_VALUE : planes() * size[0] * size[1];
  }

  public long planes() {
    return (long) size[2] * size[3] * size[4];
  }

  /** How many of this box's pixels come before the first of another. */
  public long offset(Region part) {
    long offset = 0;
    for (int i = AXES.length - 1; i >= 0; i--) {
      offset = offset * size[i] + part.start[i] - start[i];
    }
    return offset;
  }

  /** The part of this box in one of its planes, counted in the order of pixels. */
  public Region plane(long index) {
    int[] first = start.clone();
    long rest = index;
    for (int i = Axis.Z.ordinal(); rest > 0; i++) {
      first[i] += (int) (rest % size[i]);
      rest /= size[i];
    }
    return new Region(first, new int[] {size[0], size[1], 1, 1, 1});
  }

  public Region withSize(Axis axis, int newSize) {
    return with(axis, start(axis), newSize);
  }

  /** A box that starts here and is as large as another. */
  public Region withSize(Region other) {
    return new Region(start, other.size);
  }

  /** A box of this size in the middle of a volume. */
  public Region centredIn(Region volume) {
    Region moved = this;
    for (Axis axis : Axis.SPACE) {
      moved = moved.with(axis, (volume.size(axis) - size(axis)) / 2, size(axis));
    }
    return moved;
  }

  /** The pixels that lie in both boxes, which may be none. */
  public Region intersect(Region other) {
    if (contains(other)) {
      return other;
    }
    Region shared = new Region(start.clone(), size.clone());
    for (int i = 0; i < AXES.length; i++) {
      shared.start[i] = Math.max(start[i], other.start[i]);
      shared.size[i] = Math.max(0, Math.min(end(AXES[i]), other.end(AXES[i])) - shared.start[i]);
    }
    return shared;
  }

  public boolean isApartFrom(Region other) {
    for (int i = 0; i < AXES.length; i++) {
      if (Math.max(start[i], other.start[i]) >= Math.min(end(AXES[i]), other.end(AXES[i]))) {
        return true;
      }
    }
    return false;
  }

  /** Boxes that fill this one around another. */
  public List<Region> without(Region other) {
    if (isApartFrom(other)) {
      return Collections.singletonList(this);
    }
    Region hole = intersect(other);
    List<Region> boxes = new ArrayList<>();
    Region rest = this;
    for (Axis axis : AXES) {
      boxes.add(rest.with(axis, start(axis), hole.start(axis) - start(axis)));
      boxes.add(rest.with(axis, hole.end(axis), end(axis) - hole.end(axis)));
      rest = rest.with(axis, hole);
    }
    boxes.removeIf(box -> box.voxels() == 0);
    return Collections.unmodifiableList(boxes);
  }

  /** This box with another extent on one axis. */
  public Region with(Axis axis, int newStart, int newSize) {
    if (newStart == start(axis) && newSize == size(axis)) {
      return this;
    }
    Region changed = new Region(start.clone(), size.clone());
    changed.start[axis.ordinal()] = newStart;
    changed.size[axis.ordinal()] = newSize;
    return changed;
  }

  /** This box with another box's extent on one axis. */
  public Region with(Axis axis, Region other) {
    return with(axis, other.start(axis), other.size(axis));
  }

  /** The size of equal cells of at most so many voxels that each lie unbroken in memory. */
  public Region runs(long mostVoxels) {
    Region run = PIXEL;
    for (Axis axis : AXES) {
      long most = Math.max(1, mostVoxels / run.voxels());
      long count = (size(axis) - 1) / most + 1;
      run = run.withSize(axis, (int) ((size(axis) - 1) / count + 1));
      if (count > 1) {
        break;
      }
    }
    return run;
  }

  /** Visits the cells of a size in order. */
  public void forEachCell(Region cell, Consumer<Region> visitor) {
    for (long index = 0, count = cellCount(cell); index < count; index++) {
      visitor.accept(cell(cell, index));
    }
  }

  /** How many cells of this size cover the box along an axis. */
  public int cellCount(Region cell, Axis axis) {
    return (size(axis) - 1) / cell.size(axis) + 1;
  }

  /** How many cells of this size cover the box. */
  public long cellCount(Region cell) {
    long count = 1;
    for (Axis axis : AXES) {
      count *= cellCount(cell, axis);
    }
    return count;
  }

  /** One of those cells, numbered with x fastest and cut off at the box's end. */
  public Region cell(Region cell, long index) {
    Region placed = new Region(start.clone(), size.clone());
    long rest = index;
    for (int i = 0; i < AXES.length; i++) {
      int count = cellCount(cell, AXES[i]);
      placed.start[i] += (int) (rest % count) * cell.size[i];
      placed.size[i] = Math.min(cell.size[i], end(AXES[i]) - placed.start[i]);
      rest /= count;
    }
    return placed;
  }

  public boolean contains(Region other) {
    for (int i = 0; i < AXES.length; i++) {
      if (other.start[i] < start[i] || other.start[i] + other.size[i] > start[i] + size[i]) {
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
    // Starts are multiples of large powers of two, which a factor of 31 would fold together.
    long hash = Arrays.hashCode(size);
    for (int coordinate : start) {
      hash = hash * 0x9E3779B97F4A7C15L + coordinate;
    }
    return Long.hashCode(hash);
  }

  @Override
  public String toString() {
    return Arrays.toString(size) + " at " + Arrays.toString(start);
  }
}
