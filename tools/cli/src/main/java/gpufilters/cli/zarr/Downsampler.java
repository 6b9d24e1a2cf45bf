package gpufilters.cli.zarr;

import static gpufilters.cli.image.Dimension.C;
import static gpufilters.cli.image.Dimension.T;
import static gpufilters.cli.image.Dimension.X;
import static gpufilters.cli.image.Dimension.Y;
import static gpufilters.cli.image.Dimension.Z;

import gpufilters.FilterException;
import gpufilters.cli.image.Block;
import gpufilters.cli.image.Box;
import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.Producer;
import gpufilters.engine.Parallel;
import java.util.function.Consumer;

/** Makes a level of a pyramid: each pixel is the mean of those it covers in the level before. */
final class Downsampler implements Producer {
  /** How many pixels of the finer level a thread holds at once. */
  private static final int PIECE_PIXELS = 1 << 20;

  private final ImageFile finer;
  private final double[] factors;
  private final Box piece;

  Downsampler(ImageFile finer, Multiscale image, int level) {
    this.finer = finer;
    factors = factors(image, level);
    Box size = image.array(level).chunk();
    for (Dimension axis : Dimension.values()) {
      while (size.size(axis) > 1 && covered(size).pixels() > PIECE_PIXELS) {
        size = size.withSize(axis, (size.size(axis) + 1) / 2);
      }
    }
    piece = size;
  }

  /** The ratio of the levels' scales, or of their shapes where the scales do not fit those. */
  static double[] factors(Multiscale image, int level) {
    double[] factors = new double[Dimension.values().length];
    for (Dimension axis : Dimension.values()) {
      double fine = image.array(level - 1).shape().size(axis);
      double coarse = image.array(level).shape().size(axis);
      if (coarse > fine) {
        throw new FilterException("The levels of the pyramid are not in order of their size.");
      }
      double stated =
          image.transform(level, "scale", axis) / image.transform(level - 1, "scale", axis);
      stated = Math.abs(stated - Math.rint(stated)) < 1e-6 ? Math.rint(stated) : stated;
      boolean fits = stated >= 1 && Math.abs(fine / stated - coarse) < 1;
      factors[axis.ordinal()] = fits ? stated : fine / coarse;
    }
    return factors;
  }

  /** The first finer pixel that a pixel covers. */
  private int edge(Dimension axis, int coordinate) {
    double edge = coordinate * factors[axis.ordinal()] + 1e-6;
    return (int) Math.min(edge, finer.info().size(axis));
  }

  private Box covered(Box box) {
    Box covered = box;
    for (Dimension axis : Dimension.values()) {
      int from = edge(axis, box.start(axis));
      covered = covered.with(axis, from, edge(axis, box.end(axis)) - from);
    }
    return covered;
  }

  @Override
  public void produce(Box box, Consumer<Block> target) {
    new Grid(box, piece)
        .forEach(Parallel.THREADS, cell -> target.accept(mean(cell.intersect(box))));
  }

  private Block mean(Box box) {
    Block source = Block.allocate(covered(box), finer.info().type());
    finer.read(source);
    int[] columns = new int[box.width() + 1];
    for (int x = 0; x < columns.length; x++) {
      columns[x] = edge(X, box.start(X) + x) - source.box().start(X);
    }
    Block result = Block.allocate(box, finer.info().type());
    Grid rows = new Grid(box.with(X, 0, 1), Box.PIXEL);
    for (int row = 0; row < rows.count(); row++) {
      Box window = covered(rows.cell(row)).with(X, source.box().start(X), 1);
      double[] sums = sums(source, window, columns);
      for (int x = 0; x < sums.length; x++) {
        long count = window.pixels() * (columns[x + 1] - columns[x]);
        result.set(row * sums.length + x, sums[x] / (double) count);
      }
    }
    return result;
  }

  /** Adds up, between neighbouring columns, the rows that start in a window. */
  private static double[] sums(Block source, Box window, int[] columns) {
    double[] sums = new double[columns.length - 1];
    for (int t = window.start(T); t < window.end(T); t++) {
      for (int c = window.start(C); c < window.end(C); c++) {
        for (int z = window.start(Z); z < window.end(Z); z++) {
          for (int y = window.start(Y); y < window.end(Y); y++) {
            int row = (int) source.box().offset(t, c, z, y, window.start(X));
            for (int x = 0; x < sums.length; x++) {
              for (int column = columns[x]; column < columns[x + 1]; column++) {
                sums[x] += source.get(row + column);
              }
            }
          }
        }
      }
    }
    return sums;
  }
}
