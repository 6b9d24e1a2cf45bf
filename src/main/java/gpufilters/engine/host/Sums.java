package gpufilters.engine.host;

import gpufilters.Border;
import gpufilters.graph.Reduction;
import java.util.Arrays;

/** Sums in double, where levels add exactly and floats cannot overflow. */
abstract class Sums implements Reducer<double[]> {
  final float[] floats;
  private final double[] counts;

  /** Null unless the border leaves pixels out. */
  private final InsideCounter counter;

  Sums(Reduction reduction, int longestRow) {
    floats = Scratch.floats(longestRow);
    counts = Scratch.doubles(longestRow);
    Arrays.fill(counts, (double) reduction.window().count());
    counter =
        reduction.outside().border() == Border.IGNORE
            ? new InsideCounter(reduction.window(), reduction.outside().image())
            : null;
  }

  @Override
  public final double[] newRow(int length) {
    return Scratch.doubles(length);
  }

  @Override
  public void load(RowReader reader, int y, int z, double[] row) {
    reader.read(y, z, floats, row);
  }

  @Override
  public final void join(double[] result, double[] first, double[] second, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = first[i] + second[i];
    }
  }

  @Override
  public final void joinBoth(double[] total, double[] first, double[] second, int count) {
    for (int i = 0; i < count; i++) {
      total[i] += first[i] + second[i];
    }
  }

  /** The pixels in each window of a row. */
  final double[] counts(int x, int y, int z, int count) {
    if (counter != null) {
      counter.count(x, y, z, counts, count);
    }
    return counts;
  }

  static void divide(double[] totals, double[] counts, int count) {
    for (int i = 0; i < count; i++) {
      totals[i] /= counts[i];
    }
  }
}
