package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.RollingBall;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * The second or third pass of a {@link RollingBall}. Rounding keeps the order of floats, so of the
 * four samples under one height only the least needs that height subtracted.
 */
final class BallTouch extends HostStep {
  private final HostBlock samples;
  private final RollingBall ball;
  private final int reach;

  BallTouch(HostBlock samples, RollingBall ball, HostBlock output) {
    super(output, output.region);
    this.samples = samples;
    this.ball = ball;
    reach = ball.reach;
  }

  @Override
  Region patch() {
    return sharedOut(flatPatch(Math.max(ROW_LENGTH / 2, 8L * reach), 1), ROW_LENGTH);
  }

  private int rowLength() {
    return Math.min(patch().width() + 2 * reach, samples.region.width());
  }

  @Override
  long scratchBytes() {
    return Float.BYTES * ((reach + 5L) * (rowLength() + reach) + patch().width());
  }

  @Override
  double cost() {
    return (reach + 4.0) * (reach + 1) / 2;
  }

  @Override
  Consumer<Region> worker(Job job) {
    return new Worker(job);
  }

  private final class Worker implements Consumer<Region> {
    private final Job job;
    private final float[] heights = ball.heights();

    /** For each distance, the lesser of the rows above and below. */
    private final float[][] pairs = Scratch.floats(reach + 1, rowLength());

    private final float[] column = Scratch.floats(rowLength());
    private final float[] shifted = Scratch.floats(patch().width());
    private final float[] lowest = Scratch.floats(shifted.length);

    /** The columns of the samples that the patch reads. */
    private Region held;

    Worker(Job job) {
      this.job = job;
    }

    @Override
    public void accept(Region patch) {
      held =
          samples.region.intersect(
              patch
                  .with(Axis.X, patch.x() - reach, patch.width() + 2 * reach)
                  .with(Axis.Y, samples.region));
      forEachRow(job, patch, (y, z) -> touchRow(patch, y, z));
    }

    private void touchRow(Region patch, int y, int z) {
      int nearest = Math.max(0, Math.max(held.y() - y, y - held.end(Axis.Y) + 1));
      int farthest = Math.min(reach, Math.max(y - held.y(), held.end(Axis.Y) - 1 - y));
      for (int dy = nearest; dy <= farthest; dy++) {
        samples.readRow(held, y - dy >= held.y() ? y - dy : y + dy, z, pairs[dy]);
        samples.readRow(held, y + dy < held.end(Axis.Y) ? y + dy : y - dy, z, column);
        FloatRows.least(pairs[dy], pairs[dy], column, held.width());
      }
      Arrays.fill(lowest, Float.MAX_VALUE);
      for (int dx = 0; dx <= reach; dx++) {
        job.checkCancelled();
        Arrays.fill(column, Float.MAX_VALUE);
        for (int dy = nearest; dy <= farthest; dy++) {
          lowerTo(column, pairs[dy], heights[dx * (reach + 1) + dy], held.width());
        }
        lowerFrom(patch.x() - dx, patch.width());
        lowerFrom(patch.x() + dx, patch.width());
      }
      // Subtracting from 0 gives no negative zero, as ImageJ's sum does not.
      for (int i = 0; i < patch.width(); i++) {
        lowest[i] = 0 - lowest[i];
      }
      output.write(lowest, 0, output.index(patch.x(), y, z), patch.width());
    }

    /** Takes in the columns from this one on, as far as there are samples. */
    private void lowerFrom(int x, int count) {
      int first = Math.max(0, held.x() - x);
      int end = Math.min(count, held.end(Axis.X) - x);
      if (first < end) {
        Arrays.fill(shifted, 0, first, Float.MAX_VALUE);
        System.arraycopy(column, x + first - held.x(), shifted, first, end - first);
        FloatRows.least(lowest, lowest, shifted, end);
      }
    }
  }

  private static void lowerTo(float[] lowest, float[] row, float height, int count) {
    for (int i = 0; i < count; i++) {
      lowest[i] = Math.min(lowest[i], row[i] - height);
    }
  }
}
