package gpufilters.engine.host;

import gpufilters.Shape;
import gpufilters.graph.Reduction;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.function.Consumer;

/** The variance of a window, from one pass that sums the pixels and one that sums their squares. */
final class Moments extends Sums {
  private final HostBlock output;
  private final boolean isSample;

  /** ImageJ's 3D filter rounds the squares of levels, and lets that make the variance negative. */
  private final boolean roundsSquares;

  private final double[] sumsOfPatch;
  private final double[] sums;
  private Region patch;
  private boolean squaring;

  Moments(PixelType input, Reduction reduction, HostBlock output, int longestRow, Region size) {
    super(reduction, longestRow);
    this.output = output;
    isSample = reduction.window().shape() == Shape.ELLIPSOID;
    roundsSquares = isSample && input.isInteger();
    sumsOfPatch = Scratch.doubles(Math.toIntExact(size.voxels()));
    sums = Scratch.doubles(longestRow);
  }

  @Override
  public Consumer<Region> passes(Consumer<Region> pass) {
    return next -> {
      patch = next;
      squaring = false;
      pass.accept(next);
      squaring = true;
      pass.accept(next);
    };
  }

  @Override
  public void load(RowReader reader, int y, int z, double[] row) {
    super.load(reader, y, z, row);
    int count = reader.count();
    if (squaring && roundsSquares) {
      for (int i = 0; i < count; i++) {
        row[i] = floats[i] * floats[i];
      }
    } else if (squaring) {
      for (int i = 0; i < count; i++) {
        row[i] *= row[i];
      }
    }
  }

  @Override
  public void store(double[] totals, int x, int y, int z, int count) {
    int start = ((z - patch.z()) * patch.height() + y - patch.y()) * patch.width();
    if (!squaring) {
      System.arraycopy(totals, 0, sumsOfPatch, start, count);
      return;
    }
    System.arraycopy(sumsOfPatch, start, sums, 0, count);
    double[] counts = counts(x, y, z, count);
    removeMean(totals, sums, counts, count);
    if (isSample) {
      for (int i = 0; i < count; i++) {
        totals[i] = counts[i] == 1 ? 0 : totals[i] / (counts[i] - 1);
      }
    } else {
      divide(totals, counts, count);
    }
    float least = roundsSquares ? Float.NEGATIVE_INFINITY : 0;
    for (int i = 0; i < count; i++) {
      float variance = (float) totals[i];
      floats[i] = variance < least ? least : variance;
    }
    output.write(floats, 0.5f, output.index(x, y, z), count);
  }

  private static void removeMean(double[] squares, double[] sums, double[] counts, int count) {
    for (int i = 0; i < count; i++) {
      squares[i] -= sums[i] * sums[i] / counts[i];
    }
  }
}
