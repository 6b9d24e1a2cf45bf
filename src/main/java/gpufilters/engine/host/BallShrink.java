package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.RollingBall;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.function.Consumer;

/** The first pass of a {@link RollingBall}, for samples that lie inside the image. */
final class BallShrink extends HostStep {
  private static final int ROWS = 9;

  private final HostBlock input;
  private final RollingBall ball;

  BallShrink(HostBlock input, RollingBall ball, HostBlock output) {
    super(output, output.region);
    this.input = input;
    this.ball = ball;
  }

  @Override
  Region patch() {
    return flatPatch(ROW_LENGTH / ball.factor, 1);
  }

  private int rowLength() {
    return patch().width() * ball.factor + 2;
  }

  @Override
  long scratchBytes() {
    return (long) ROWS * Float.BYTES * rowLength();
  }

  @Override
  double cost() {
    return 5.0 * ball.factor * ball.factor;
  }

  @Override
  Consumer<Region> worker(Job job) {
    return new Worker(job);
  }

  private final class Worker implements Consumer<Region> {
    private final Job job;
    private final float[] pixels = Scratch.floats(rowLength());
    private final float[] middle = Scratch.floats(pixels.length);
    private final float[] right = Scratch.floats(pixels.length);
    private final float[] lowest = Scratch.floats(pixels.length);
    private final RowCache<float[]> rows =
        new RowCache<>(input.region, ball.outside(), 3, 1, () -> Scratch.floats(pixels.length));
    private int count;

    Worker(Job job) {
      this.job = job;
    }

    @Override
    public void accept(Region patch) {
      int x = patch.x() * ball.factor;
      count = Math.min(patch.width() * ball.factor, ball.bounds().width() - x);
      RowReader reader = new RowReader(input, ball.outside(), x - 1, count + 2);
      rows.restart((y, z, row) -> load(reader, y, z, row));
      forEachRow(job, patch, (y, z) -> shrinkRow(patch, y, z));
    }

    /** A row, smoothed along itself, and negated for a ball from above. */
    private void load(RowReader reader, int y, int z, float[] row) {
      reader.read(y, z, pixels);
      System.arraycopy(pixels, 1, middle, 0, count);
      float sign = ball.fromAbove ? -1 : 1;
      if (ball.smooths) {
        System.arraycopy(pixels, 2, right, 0, count);
        FloatRows.sum(middle, pixels, middle, right, count);
      }
      FloatRows.scale(row, ball.smooths ? sign * RollingBall.THIRD : sign, middle, count);
    }

    private void shrinkRow(Region patch, int sample, int z) {
      Arrays.fill(lowest, Float.MAX_VALUE);
      int first = sample * ball.factor;
      for (int y = first; y < Math.min(first + ball.factor, ball.bounds().end(Axis.Y)); y++) {
        lower(lowest, smoothed(y, z), count);
      }
      for (int width = ball.factor; width > 1; width /= 2) {
        for (int i = 0; i < patch.width() * width / 2; i++) {
          lowest[i] = Math.min(lowest[2 * i], lowest[2 * i + 1]);
        }
      }
      output.write(lowest, 0, output.index(patch.x(), sample, z), patch.width());
    }

    private float[] smoothed(int y, int z) {
      if (!ball.smooths) {
        return rows.get(y, z);
      }
      FloatRows.sum(pixels, rows.get(y - 1, z), rows.get(y, z), rows.get(y + 1, z), count);
      FloatRows.scale(pixels, RollingBall.THIRD, pixels, count);
      return pixels;
    }
  }

  /** Skips NaN. The test for it is foreseeable, which a comparison of noisy pixels is not. */
  private static void lower(float[] lowest, float[] row, int count) {
    for (int i = 0; i < count; i++) {
      if (Float.isNaN(row[i])) {
        row[i] = Float.MAX_VALUE;
      }
    }
    FloatRows.least(lowest, lowest, row, count);
  }
}
