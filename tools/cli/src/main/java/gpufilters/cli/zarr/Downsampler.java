package gpufilters.cli.zarr;

import static gpufilters.image.Axis.X;

import gpufilters.FilterException;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.Producer;
import gpufilters.engine.Parallel;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Region;
import gpufilters.image.Sink;

/** Makes a level of a pyramid: each pixel is the mean of those it covers in the level before. */
final class Downsampler implements Producer {
  /** How many pixels of the finer level a thread holds at once. */
  private static final int PIECE_PIXELS = 1 << 20;

  private final ImageFile finer;
  private final double[] factors;
  private final Region shape;
  private final Region piece;

  Downsampler(ImageFile finer, ZarrArray level, double[] factors) {
    this.finer = finer;
    this.factors = factors;
    shape = level.shape();
    Region chunk = level.chunk().intersect(shape);
    piece = chunk.runs(PIECE_PIXELS * chunk.voxels() / covered(chunk).voxels());
  }

  /** The ratio of the levels' scales, or of their shapes where the scales do not fit those. */
  static double[] factors(Multiscale image, int level) {
    double[] factors = new double[Axis.values().length];
    for (Axis axis : Axis.SLOWEST_FIRST) {
      double fine = image.array(level - 1).shape().size(axis);
      double coarse = image.array(level).shape().size(axis);
      if (coarse > fine) {
        throw new FilterException("The levels of the pyramid are not in order of their size.");
      }
      double stated =
          image.transform(level, "scale", axis) / image.transform(level - 1, "scale", axis);
      stated = Math.abs(stated - Math.rint(stated)) < 1e-6 ? Math.rint(stated) : stated;
      boolean unstated = !image.hasScale(axis) || stated == 1;
      double wanted = unstated ? wholeFactor(fine, coarse) : stated;
      factors[axis.ordinal()] = fits(wanted, fine, coarse) ? wanted : fine / coarse;
    }
    return factors;
  }

  private static boolean fits(double factor, double fine, double coarse) {
    return factor >= 1 && Math.abs(fine / factor - coarse) < 1;
  }

  /** Most pyramids halve, whichever way they round. */
  private static double wholeFactor(double fine, double coarse) {
    return fine > coarse && fits(2, fine, coarse) ? 2 : Math.rint(fine / coarse);
  }

  /** The first finer pixel that a pixel covers. Each covers at least one. */
  private int edge(Axis axis, int coordinate) {
    long edge = Math.round(coordinate * factors[axis.ordinal()]);
    return (int) Math.min(edge, finer.info().size(axis) - (shape.size(axis) - coordinate));
  }

  private Region covered(Region box) {
    Region covered = box;
    for (Axis axis : Axis.SLOWEST_FIRST) {
      int from = edge(axis, box.start(axis));
      covered = covered.with(axis, from, edge(axis, box.end(axis)) - from);
    }
    return covered;
  }

  @Override
  public void produce(Region box, Sink target) {
    new Grid(box, piece).forEach(Parallel.THREADS, cell -> target.write(mean(cell.intersect(box))));
  }

  private Block mean(Region box) {
    Block source = Block.allocate(covered(box), finer.info().type());
    finer.read(source);
    int[] columns = new int[box.width() + 1];
    for (int x = 0; x < columns.length; x++) {
      columns[x] = edge(X, box.start(X) + x) - source.bounds().start(X);
    }
    Block result = Block.allocate(box, finer.info().type());
    Region rows = box.with(X, 0, 1);
    for (int row = 0; row < rows.voxels(); row++) {
      Region window = covered(rows.cell(Region.PIXEL, row)).with(X, source.bounds().start(X), 1);
      double[] sums = sums(source, window, columns);
      for (int x = 0; x < sums.length; x++) {
        long count = window.voxels() * (columns[x + 1] - columns[x]);
        result.set(row * sums.length + x, sums[x] / (double) count);
      }
    }
    return result;
  }

  /** Adds up, between neighbouring columns, the rows that start in a window. */
  private static double[] sums(Block source, Region window, int[] columns) {
    double[] sums = new double[columns.length - 1];
    for (long i = 0; i < window.voxels(); i++) {
      int row = (int) source.bounds().offset(window.cell(Region.PIXEL, i));
      for (int x = 0; x < sums.length; x++) {
        for (int column = columns[x]; column < columns[x + 1]; column++) {
          sums[x] += source.get(row + column);
        }
      }
    }
    return sums;
  }
}
