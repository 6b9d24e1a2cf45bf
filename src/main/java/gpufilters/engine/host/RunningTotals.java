package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.Projection;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.function.Consumer;

/** Adds planes to a projection's totals, row by row. */
final class RunningTotals extends HostStep {
  private static final long WORD = (1L << Projection.WORD_BITS) - 1;

  private final HostBlock planes;
  private final HostBlock earlier;
  private final Projection projection;

  RunningTotals(HostBlock planes, HostBlock earlier, Projection projection, HostBlock output) {
    super(output, output.region.plane(0));
    this.planes = planes;
    this.earlier = earlier;
    this.projection = projection;
  }

  @Override
  Region patch() {
    return evenPatch(ROW_LENGTH, LEAST_PATCH_VOXELS / ROW_LENGTH / projection.planes, 1);
  }

  @Override
  long scratchBytes() {
    return 8L * Float.BYTES * patch().width();
  }

  @Override
  double cost() {
    return 2.0 * projection.planes;
  }

  @Override
  Consumer<Region> worker(Job job) {
    float[][] totals = Scratch.floats(output.region.depth(), patch().width());
    float[] row = Scratch.floats(patch().width());
    double[] sums = Scratch.doubles(projection.isWide() ? row.length : 0);
    return patch -> forEachRow(job, patch, (y, z) -> addRows(patch, y, totals, row, sums));
  }

  private void addRows(Region patch, int y, float[][] totals, float[] row, double[] sums) {
    int count = patch.width();
    for (int word = 0; word < totals.length; word++) {
      earlier.read(earlier.index(patch.x(), y, word), totals[word], 0, count);
    }
    Arrays.setAll(sums, i -> Projection.join(totals[0][i], totals[1][i], totals[2][i]));
    for (int z = projection.firstPlane; z < projection.firstPlane + projection.planes; z++) {
      planes.read(planes.index(patch.x(), y, z), row, 0, count);
      if (projection.isWide()) {
        addNumbers(row, sums, totals[Projection.COUNT], count);
      } else {
        add(row, totals[0], count);
      }
    }
    for (int word = 0; word < totals.length; word++) {
      for (int i = 0; word < Projection.COUNT && i < sums.length; i++) {
        totals[word][i] =
            (float) ((Double.doubleToLongBits(sums[i]) >>> (word * Projection.WORD_BITS)) & WORD);
      }
      output.write(totals[word], 0, output.index(patch.x(), y, word), count);
    }
  }

  private void add(float[] row, float[] totals, int count) {
    if (projection.method == Projection.Method.MAX) {
      for (int i = 0; i < count; i++) {
        totals[i] = row[i] > totals[i] ? row[i] : totals[i];
      }
    } else if (projection.method == Projection.Method.MIN) {
      for (int i = 0; i < count; i++) {
        totals[i] = row[i] < totals[i] ? row[i] : totals[i];
      }
    } else {
      for (int i = 0; i < count; i++) {
        totals[i] += row[i];
      }
    }
  }

  private static void addNumbers(float[] row, double[] sums, float[] counts, int count) {
    for (int i = 0; i < count; i++) {
      if (!Float.isNaN(row[i])) {
        sums[i] += row[i];
        counts[i]++;
      }
    }
  }
}
