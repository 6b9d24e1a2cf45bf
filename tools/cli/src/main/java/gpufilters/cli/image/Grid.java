package gpufilters.cli.image;

import gpufilters.engine.Parallel;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/**
 * The cells that touch an area, of a grid that starts at the origin.
 *
 * @param cell the size of every cell
 */
public record Grid(Region area, Region cell) implements Serializable {
  private static final int BATCH = 1 << 20;

  /**
   * Joins cells into blocks of at most so many pixels, or of one cell. Blocks grow first on the
   * axis where the halo weighs most.
   */
  public Grid joined(Axis depth, ToIntFunction<Axis> halo, long maxPixels) {
    Region block = cell;
    while (true) {
      Region best = null;
      double heaviest = -1;
      for (Axis axis : List.of(Axis.X, Axis.Y, depth)) {
        Region doubled = block.withSize(axis, 2 * block.size(axis));
        double weight = halo.applyAsInt(axis) / (double) block.size(axis);
        boolean fits = doubled.intersect(Region.PIXEL.withSize(area)).voxels() <= maxPixels;
        if (block.size(axis) < area.size(axis) && fits && weight > heaviest) {
          best = doubled;
          heaviest = weight;
        }
      }
      if (best == null) {
        return new Grid(area, block);
      }
      block = best;
    }
  }

  /** The area, widened to whole cells. */
  private Region covered() {
    Region covered = area;
    for (Axis axis : Axis.values()) {
      int start = area.start(axis) / cell.size(axis) * cell.size(axis);
      covered =
          covered.with(
              axis, start, ((area.end(axis) - 1 - start) / cell.size(axis) + 1) * cell.size(axis));
    }
    return covered;
  }

  public long count() {
    return covered().cellCount(cell);
  }

  /** A whole cell, which may stick out of the area. Cells are numbered in the order of pixels. */
  public Region cell(long index) {
    return covered().cell(cell, index);
  }

  /** Visits every whole cell, on up to so many threads. */
  public void forEach(int threads, Consumer<Region> visitor) {
    long count = count();
    for (long done = 0; done < count; done += BATCH) {
      long first = done;
      int batch = (int) Math.min(BATCH, count - done);
      Parallel.forEach(batch, threads, i -> visitor.accept(cell(first + i)));
    }
  }
}
