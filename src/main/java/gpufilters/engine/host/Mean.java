package gpufilters.engine.host;

import gpufilters.Border;
import gpufilters.Shape;
import gpufilters.graph.Reduction;
import java.util.Arrays;

/** Sums in double, where levels add exactly and floats cannot overflow. */
final class Mean implements Reducer<double[]> {
  private final HostBlock output;
  private final boolean roundsInDouble;
  private final float[] floats;
  private final double[] counts;

  /** Null unless the border leaves pixels out. */
  private final InsideCounter counter;

  Mean(Reduction reduction, HostBlock output, int longestRow) {
    this.output = output;
    roundsInDouble = output.type.isInteger() && reduction.window().shape() == Shape.ELLIPSOID;
    floats = new float[longestRow];
    counts = new double[longestRow];
    Arrays.fill(counts, (double) reduction.window().count());
    counter =
        reduction.outside().border() == Border.IGNORE
            ? new InsideCounter(reduction.window(), reduction.outside().image())
            : null;
  }

  @Override
  public double[] newRow(int length) {
    return new double[length];
  }

  @Override
  public void load(RowReader reader, int y, int z, double[] row) {
    reader.read(y, z, floats, row);
  }

  @Override
  public void join(double[] result, double[] first, double[] second, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = first[i] + second[i];
    }
  }

  @Override
  public void joinBoth(double[] total, double[] first, double[] second, int count) {
    for (int i = 0; i < count; i++) {
      total[i] += first[i] + second[i];
    }
  }

  @Override
  public void store(double[] totals, int x, int y, int z, int count) {
    if (counter != null) {
      counter.count(x, y, z, counts, count);
    }
    divide(totals, counts, count);
    if (roundsInDouble) {
      for (int i = 0; i < count; i++) {
        floats[i] = (int) (totals[i] + 0.5);
      }
    } else {
      for (int i = 0; i < count; i++) {
        floats[i] = (float) totals[i];
      }
    }
    output.write(floats, 0.5f, output.index(x, y, z), count);
  }

  private static void divide(double[] totals, double[] counts, int count) {
    for (int i = 0; i < count; i++) {
      totals[i] /= counts[i];
    }
  }
}
