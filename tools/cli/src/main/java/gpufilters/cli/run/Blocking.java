package gpufilters.cli.run;

import gpufilters.cli.image.Grid;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One way to cut an area into blocks, with its costs. Costs are multiples of those of the area in
 * one piece.
 *
 * @param block the size of each
 * @param pixels of the largest block
 * @param chunks the most of the input's that one block touches
 * @param work the pixels that are filtered, halos included
 * @param reads the chunks that are decoded, if none is kept from one block to the next
 * @param sweep the axis along which keeping them saves most
 * @param saving the factor by which it does
 */
record Blocking(
    Region block,
    double pixels,
    double chunks,
    double work,
    double reads,
    Axis sweep,
    double saving) {
  private static final Blocking NONE = new Blocking(Region.PIXEL, 1, 1, 1, 1, Axis.X, 1);

  /** The blocks are the grid's cells. */
  static Blocking of(Grid blocks, Reach reach, Region chunk) {
    Blocking all = NONE;
    for (Axis axis : Axis.SLOWEST_FIRST) {
      all = all.and(along(axis, blocks.cell().size(axis), blocks.area(), reach, chunk));
    }
    return all;
  }

  /**
   * Those with blocks of 1, 2, 3, 4, 6, 8, 12... units on each axis.
   *
   * @param fits must not hold for a block if it does not for a smaller one
   */
  static Stream<Blocking> all(Grid units, Reach reach, Region chunk, Predicate<Blocking> fits) {
    Stream<Blocking> all = Stream.of(NONE);
    for (Axis axis : Axis.SLOWEST_FIRST) {
      List<Blocking> cuts = new ArrayList<>();
      int unit = units.cell().size(axis);
      for (int count = 1; ; count += Math.max(1, Integer.highestOneBit(count) / 2)) {
        cuts.add(along(axis, count * unit, units.area(), reach, chunk));
        if (count * unit >= units.area().end(axis)) {
          break;
        }
      }
      all = all.flatMap(earlier -> cuts.stream().map(earlier::and).filter(fits));
    }
    return all;
  }

  private static Blocking along(Axis axis, int size, Region area, Reach reach, Region chunk) {
    int piece = chunk.size(axis);
    double worked = 0;
    double read = 0;
    double longest = 0;
    for (int start = area.start(axis) / size * size; start < area.end(axis); start += size) {
      Region block = area.with(axis, start, size).intersect(area);
      long length = reach.length(block, axis, piece);
      worked += (double) reach.length(block, axis, 1);
      read += (double) length;
      longest = Math.max(longest, (double) length);
    }
    double once = (double) reach.length(area, axis, piece);
    // Under wrap, a sweep ends on the chunks that it began with.
    double swept = Math.min(read, reach.wraps() ? once + longest : once);
    return new Blocking(
        Region.PIXEL.withSize(axis, size),
        Math.min(size, area.size(axis)),
        Math.ceil(longest / piece),
        worked / (double) reach.length(area, axis, 1),
        read / once,
        axis,
        read / swept);
  }

  /** These cuts, and those across one more axis. */
  private Blocking and(Blocking cut) {
    return new Blocking(
        block.withSize(cut.sweep, cut.block.size(cut.sweep)),
        pixels * cut.pixels,
        chunks * cut.chunks,
        work * cut.work,
        reads * cut.reads,
        cut.saving >= saving ? cut.sweep : sweep,
        Math.max(saving, cut.saving));
  }

  /** Visits the blocks of the area one at a time, line by line along the sweep. */
  void forEach(Region area, Consumer<Region> visitor) {
    new Grid(area, block.withSize(sweep, area.end(sweep)))
        .forEach(
            1,
            line ->
                new Grid(line.intersect(area), block)
                    .forEach(1, cell -> visitor.accept(cell.intersect(area))));
  }
}
