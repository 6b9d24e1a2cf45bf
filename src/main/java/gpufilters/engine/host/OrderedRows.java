package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.OrderedSum;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.function.Consumer;

/** An {@link OrderedSum}, one weight after another for a whole row. */
final class OrderedRows extends HostStep {
  private final HostBlock input;
  private final OrderedSum sum;
  private final int width;
  private final int height;

  OrderedRows(HostBlock input, OrderedSum sum, HostBlock output) {
    super(output, output.region);
    this.input = input;
    this.sum = sum;
    width = sum.mask.size(Axis.X);
    height = sum.mask.size(Axis.Y);
  }

  @Override
  long scratchBytes() {
    return (RowCache.capacity(input.region, height, 1) + 4)
        * Float.BYTES
        * (patch().width() + width);
  }

  @Override
  double cost() {
    return 2 + sum.mask.count();
  }

  @Override
  Consumer<Region> worker(Job job) {
    return new Worker(job);
  }

  private final class Worker implements Consumer<Region> {
    private final Job job;
    private final float[] floats = Scratch.floats(patch().width());
    private final float[] shifted = Scratch.floats(floats.length);
    private final double[] doubles = Scratch.doubles(floats.length);
    private final RowCache<float[]> rows =
        new RowCache<>(
            input.region, sum.outside(), height, 1, () -> Scratch.floats(floats.length + width));

    Worker(Job job) {
      this.job = job;
    }

    @Override
    public void accept(Region patch) {
      int count = patch.width();
      rows.restart(
          new RowReader(input, sum.outside(), patch.x() - width / 2, count + width - 1)::read);
      forEachRow(
          job,
          patch,
          (y, z) -> {
            if (sum.isWide) {
              sumInDouble(y, z, count);
            } else {
              sumInFloat(y, z, count);
            }
            output.write(floats, sum.rounding, output.index(patch.x(), y, z), count);
          });
    }

    private void sumInDouble(int y, int z, int count) {
      Arrays.fill(doubles, 0);
      for (int dy = 0; dy < height; dy++) {
        job.checkCancelled();
        float[] row = rows.get(y + dy - height / 2, z);
        for (int dx = 0; dx < width; dx++) {
          addProducts(doubles, sum.mask.weight(dx, dy, 0), row, dx, count);
        }
      }
      for (int i = 0; i < count; i++) {
        floats[i] = (float) (doubles[i] * sum.scale);
      }
    }

    private void sumInFloat(int y, int z, int count) {
      Arrays.fill(floats, 0);
      for (int dy = 0; dy < height; dy++) {
        float[] row = rows.get(y + dy - height / 2, z);
        for (int dx = 0; dx < width; dx++) {
          System.arraycopy(row, dx, shifted, 0, count);
          FloatRows.addScaled(floats, sum.mask.weight(dx, dy, 0), shifted, count);
        }
      }
      FloatRows.scale(floats, (float) sum.scale, floats, count);
    }
  }

  private static void addProducts(double[] sums, float weight, float[] row, int shift, int count) {
    for (int i = 0; i < count; i++) {
      sums[i] += weight * row[i + shift];
    }
  }
}
