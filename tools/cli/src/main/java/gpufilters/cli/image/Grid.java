package gpufilters.cli.image;

import gpufilters.engine.Parallel;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/**
 * The cells that touch an area, of a grid that starts at the origin.
 *
 * @param cell the size of every cell
 */
public record Grid(Box area, Box cell) implements Serializable {
  private static final int BATCH = 1 << 20;

  /**
   * Joins cells into blocks of at most so many pixels, or of one cell. Blocks grow first on the
   * axis where the halo weighs most.
   */
  public Grid joined(Producer producer, long maxPixels) {
    List<Dimension> axes = List.of(Dimension.X, Dimension.Y, producer.depthAxis());
    Box block = cell;
    while (true) {
      Box best = null;
      double heaviest = -1;
      for (Dimension axis : axes) {
        Box doubled = block.withSize(axis, 2 * block.size(axis));
        double weight = producer.halo(axis) / (double) block.size(axis);
        boolean fits = clippedPixels(doubled) <= maxPixels;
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

  private long clippedPixels(Box block) {
    Box clipped = block;
    for (Dimension axis : Dimension.values()) {
      clipped = clipped.withSize(axis, Math.min(block.size(axis), area.size(axis)));
    }
    return clipped.pixels();
  }

  public long count() {
    long count = 1;
    for (Dimension axis : Dimension.values()) {
      count *= count(axis);
    }
    return count;
  }

  private int count(Dimension axis) {
    return (area.end(axis) - 1) / cell.size(axis) - area.start(axis) / cell.size(axis) + 1;
  }

  /** A whole cell, which may stick out of the area. Cells are numbered in the order of pixels. */
  public Box cell(long index) {
    Box placed = cell;
    long rest = index;
    Dimension[] axes = Dimension.values();
    for (int i = axes.length - 1; i >= 0; i--) {
      int size = cell.size(axes[i]);
      int position = area.start(axes[i]) / size + (int) (rest % count(axes[i]));
      placed = placed.with(axes[i], position * size, size);
      rest /= count(axes[i]);
    }
    return placed;
  }

  /** Visits every whole cell, on up to so many threads. */
  public void forEach(int threads, Consumer<Box> visitor) {
    long count = count();
    for (long done = 0; done < count; done += BATCH) {
      long first = done;
      int batch = (int) Math.min(BATCH, count - done);
      Parallel.forEach(batch, threads, i -> visitor.accept(cell(first + i)));
    }
  }
}
