package gpufilters.engine.host;

import gpufilters.graph.Outside;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/**
 * The rows under a window that moves through a block, each converted once. Any box of so many rows
 * and planes is held at once. A window larger than the block takes no more room than the block.
 *
 * @param <R> an array that holds one row
 */
final class RowCache<R> {
  /** Fills a row from the image's coordinates. */
  interface Loader<R> {
    void load(int y, int z, R row);
  }

  private static final int EMPTY = -1;

  private final Region block;
  private final Outside outside;
  private final int rows;
  private final int planes;
  private final Supplier<R> newRow;
  private final List<R> slots;
  private final int[] held;
  private Loader<R> loader;

  RowCache(Region block, Outside outside, int rows, int planes, Supplier<R> newRow) {
    this.block = block;
    this.outside = outside;
    this.rows = Math.min(rows, block.height());
    this.planes = Math.min(planes, block.depth());
    this.newRow = newRow;
    held = new int[(int) capacity(block, rows, planes)];
    slots = new ArrayList<>(Collections.nCopies(held.length, null));
  }

  /** The last row stands for all that lie outside the image and have the fill value. */
  static long capacity(Region block, int rows, int planes) {
    return (long) Math.min(rows, block.height()) * Math.min(planes, block.depth()) + 1;
  }

  /** Forgets every row. */
  void restart(Loader<R> newLoader) {
    loader = newLoader;
    Arrays.fill(held, EMPTY);
  }

  R get(int y, int z) {
    int row = outside.locate(y, Axis.Y, block);
    int plane = outside.locate(z, Axis.Z, block);
    int slot = held.length - 1;
    int wanted = 0;
    if (row != Outside.NOWHERE && plane != Outside.NOWHERE) {
      slot =
          (planes == block.depth() ? plane : Math.floorMod(z, planes)) * rows
              + (rows == block.height() ? row : Math.floorMod(y, rows));
      wanted = plane * block.height() + row;
    }
    if (held[slot] != wanted) {
      if (slots.get(slot) == null) {
        slots.set(slot, newRow.get());
      }
      loader.load(y, z, slots.get(slot));
      held[slot] = wanted;
    }
    return slots.get(slot);
  }
}
