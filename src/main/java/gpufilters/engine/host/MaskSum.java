package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.Correlation;
import gpufilters.graph.Mask;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Correlates in double, a column of the mask at a time. The sums move one place to the right
 * between columns, so the input rows never have to be shifted.
 */
final class MaskSum extends HostStep {
  private final HostBlock input;
  private final Correlation correlation;
  private final Mask mask;

  MaskSum(HostBlock input, Correlation correlation, HostBlock output) {
    super(output, output.region);
    this.input = input;
    this.correlation = correlation;
    mask = correlation.mask();
  }

  /** Moving the sums on after a column costs as much as two weights. */
  static int costInWeights(Correlation correlation) {
    Mask mask = correlation.mask();
    return (correlation.roundsProducts() ? 3 : 1) * mask.count() + 2 * mask.size(Axis.X);
  }

  @Override
  Region patch() {
    return mask.size(Axis.Z) == 1
        ? flatPatch(ROW_LENGTH / 2, 32)
        : evenPatch(ROW_LENGTH / 2, 16, 16);
  }

  private int paddedWidth() {
    return patch().width() + mask.size(Axis.X) - 1;
  }

  /** A 3D mask comes back to each row for the next plane. */
  private int cachedRows() {
    return mask.size(Axis.Y) + (mask.size(Axis.Z) == 1 ? 0 : patch().height() - 1);
  }

  @Override
  long scratchBytes() {
    long rows = RowCache.capacity(input.region, cachedRows(), mask.size(Axis.Z)) + 2;
    return Double.BYTES * (rows * paddedWidth() + mask.count());
  }

  @Override
  double cost() {
    return 6 + mask.count() / 4.0;
  }

  @Override
  Consumer<Region> worker(Job job) {
    return new Worker(job);
  }

  private final class Worker implements Consumer<Region> {
    private final Job job;
    private final int height = mask.size(Axis.Y);
    private final double[][] rows = new double[height * mask.size(Axis.Z)][];
    private final double[][] columns = new double[mask.size(Axis.X)][rows.length];
    private final double[] sums = Scratch.doubles(paddedWidth());
    private final float[] floats = Scratch.floats(sums.length);
    private final RowCache<double[]> cache =
        new RowCache<>(
            input.region,
            correlation.outside(),
            cachedRows(),
            mask.size(Axis.Z),
            () -> Scratch.doubles(sums.length));

    Worker(Job job) {
      this.job = job;
      for (int x = 0; x < columns.length; x++) {
        job.checkCancelled();
        for (int row = 0; row < rows.length; row++) {
          columns[x][row] = mask.weight(x, row % height, row / height);
        }
      }
    }

    @Override
    public void accept(Region patch) {
      RowReader reader =
          new RowReader(
              input,
              correlation.outside(),
              patch.x() - mask.centre(Axis.X),
              patch.width() + columns.length - 1);
      cache.restart((y, z, row) -> reader.read(y, z, floats, row));
      forEachRow(job, patch, (y, z) -> filterRow(patch.x(), y, z, patch.width()));
    }

    private void filterRow(int x, int y, int z, int count) {
      for (int row = 0; row < rows.length; row++) {
        job.checkCancelled();
        rows[row] =
            cache.get(
                y + row % height - mask.centre(Axis.Y), z + row / height - mask.centre(Axis.Z));
      }
      Arrays.fill(sums, 0, count, 0);
      addColumn(0, count);
      for (int column = 1; column < columns.length; column++) {
        System.arraycopy(sums, column - 1, sums, column, count);
        addColumn(column, column + count);
      }
      scale(sums, columns.length - 1, correlation.scale(), floats, count);
      output.write(floats, 0.5f, output.index(x, y, z), count);
    }

    private void addColumn(int column, int end) {
      job.checkCancelled();
      double[] weights = columns[column];
      int row = 0;
      if (correlation.roundsProducts()) {
        for (; row < rows.length; row++) {
          addRounded(sums, rows[row], weights[row], column, end);
        }
      }
      for (; row + 3 <= rows.length; row += 3) {
        addThree(sums, rows, weights, row, column, end);
      }
      for (; row < rows.length; row++) {
        addOne(sums, rows[row], weights[row], column, end);
      }
    }
  }

  private static void addThree(
      double[] sums, double[][] rows, double[] weights, int row, int from, int to) {
    double[] first = rows[row];
    double[] second = rows[row + 1];
    double[] third = rows[row + 2];
    double firstWeight = weights[row];
    double secondWeight = weights[row + 1];
    double thirdWeight = weights[row + 2];
    for (int i = from; i < to; i++) {
      sums[i] += firstWeight * first[i] + secondWeight * second[i] + thirdWeight * third[i];
    }
  }

  private static void addOne(double[] sums, double[] row, double weight, int from, int to) {
    for (int i = from; i < to; i++) {
      sums[i] += weight * row[i];
    }
  }

  /** ImageJ multiplies in float, which shows in whole products above 2^24. */
  private static void addRounded(double[] sums, double[] row, double weight, int from, int to) {
    for (int i = from; i < to; i++) {
      sums[i] += (float) (weight * row[i]);
    }
  }

  private static void scale(double[] sums, int from, double scale, float[] result, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = (float) (sums[from + i] * scale);
    }
  }
}
