package gpufilters.graph;

import gpufilters.Border;
import gpufilters.image.Axis;
import gpufilters.image.Region;

/** An image's bounds and the rule for what lies beyond them. */
public final class Outside {
  /** What {@link #locate} returns for a pixel that has the fill value, or is left out. */
  public static final int NOWHERE = -1;

  private final Region image;
  private final Border border;
  private final float value;

  /** The value counts for the constant border only, and must be a level of an integer image. */
  public Outside(Region image, Border border, float value) {
    this.image = image;
    this.border = border;
    this.value = border == Border.CONSTANT ? value : 0;
  }

  boolean wraps() {
    return border == Border.WRAP;
  }

  public Region image() {
    return image;
  }

  public Border border() {
    return border;
  }

  /** The value of outside pixels under the zero and constant borders. */
  public float value() {
    return value;
  }

  /** Whether outside pixels are no copies of the image's own. */
  public boolean isEmpty() {
    return border == Border.ZERO || border == Border.CONSTANT || border == Border.IGNORE;
  }

  /**
   * The pixels to fetch for a target and a halo. They lie inside the image, unless the border wraps
   * or the target itself runs past an edge. Then so does the region, short of a whole axis.
   */
  public Region reach(Region target, Halo halo) {
    Region reach = target;
    for (Axis axis : Axis.SPACE) {
      long from = (long) target.start(axis) - halo.on(axis);
      long to = (long) target.end(axis) + halo.on(axis);
      int length = image.size(axis);
      from = wraps() || target.start(axis) < 0 ? from : Math.max(from, 0);
      to = wraps() || target.end(axis) > length ? to : Math.min(to, length);
      if (to - from >= length) {
        from = 0;
        to = length;
      }
      reach = reach.with(axis, (int) from, (int) (to - from));
    }
    return reach;
  }

  /**
   * Where a block that covers a {@link #reach} holds the pixel at an image coordinate: an index
   * from the block's start, or {@link #NOWHERE}. Coordinates beyond the reach give a harmless one.
   */
  public int locate(int coordinate, Axis axis, Region block) {
    int index = coordinate - block.start(axis);
    if (index >= 0 && index < block.size(axis)) {
      return index;
    }
    if (isEmpty()) {
      return NOWHERE;
    }
    index = fold(coordinate, image.size(axis)) - block.start(axis);
    return Math.max(0, Math.min(index, block.size(axis) - 1));
  }

  private int fold(int coordinate, int length) {
    if (border == Border.NEAREST) {
      return coordinate;
    }
    if (border == Border.WRAP) {
      return Math.floorMod(coordinate, length);
    }
    long period = border == Border.REFLECT ? 2L * length : Math.max(2L * length - 2, 1);
    long phase = Math.floorMod((long) coordinate, period);
    return (int) (phase < length ? phase : period - phase - (border == Border.REFLECT ? 1 : 0));
  }
}
