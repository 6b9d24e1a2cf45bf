package gpufilters.cli.image;

import java.io.Serializable;
import java.util.Arrays;

/** An immutable box of pixels on all five axes. */
public final class Box implements Serializable {
  private static final long serialVersionUID = 1L;

  /** One pixel, at the origin. */
  public static final Box PIXEL = ofSize(1, 1, 1, 1, 1);

  private final int[] start;
  private final int[] size;

  private Box(int[] start, int[] size) {
    this.start = start;
    this.size = size;
  }

  public static Box ofSize(int frames, int channels, int slices, int height, int width) {
    return new Box(new int[5], new int[] {frames, channels, slices, height, width});
  }

  public int start(Dimension axis) {
    return start[axis.ordinal()];
  }

  public int size(Dimension axis) {
    return size[axis.ordinal()];
  }

  public int end(Dimension axis) {
    return start(axis) + size(axis);
  }

  public int width() {
    return size(Dimension.X);
  }

  public int height() {
    return size(Dimension.Y);
  }

  /** The number of pixels, or Long.MAX_VALUE if that is too many to count. */
  public long pixels() {
    long product = 1;
    for (int length : size) {
      if (length > 0 && product > Long.MAX_VALUE / length) {
        return Long.MAX_VALUE;
      }
      product *= length;
    }
    return product;
  }

  public Box with(Dimension axis, int newStart, int newSize) {
    Box changed = new Box(start.clone(), size.clone());
    changed.start[axis.ordinal()] = newStart;
    changed.size[axis.ordinal()] = newSize;
    return changed;
  }

  public Box withSize(Dimension axis, int newSize) {
    return with(axis, start(axis), newSize);
  }

  /** The pixels that lie in both boxes, which may be none. */
  public Box intersect(Box other) {
    Box shared = new Box(new int[5], new int[5]);
    for (Dimension axis : Dimension.values()) {
      int from = Math.max(start(axis), other.start(axis));
      shared.start[axis.ordinal()] = from;
      shared.size[axis.ordinal()] = Math.max(0, Math.min(end(axis), other.end(axis)) - from);
    }
    return shared;
  }

  /** How many of this box's pixels come before the given one. */
  public long offset(int t, int c, int z, int y, int x) {
    long planes = ((long) (t - start[0]) * size[1] + (c - start[1])) * size[2] + (z - start[2]);
    return (planes * size[3] + (y - start[3])) * size[4] + (x - start[4]);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Box box
        && Arrays.equals(start, box.start)
        && Arrays.equals(size, box.size);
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
