package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.RollingBall;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.function.Consumer;

/** The last pass of a {@link RollingBall}. */
final class BallEnlarge extends HostStep {
  private static final int ROWS = 4;

  private final HostBlock input;
  private final HostBlock surface;
  private final RollingBall ball;

  BallEnlarge(HostBlock input, HostBlock surface, RollingBall ball, HostBlock output) {
    super(output, output.region);
    this.input = input;
    this.surface = surface;
    this.ball = ball;
  }

  @Override
  long scratchBytes() {
    return (long) ROWS * Float.BYTES * patch().width();
  }

  @Override
  double cost() {
    return 4;
  }

  @Override
  Consumer<Region> worker(Job job) {
    return new Worker(job);
  }

  /** The share of the sample before a pixel. */
  private float weight(int pixel, int before) {
    return 1 - ((pixel + 0.5f) / ball.factor - (before + 0.5f));
  }

  private final class Worker implements Consumer<Region> {
    private final Job job;
    private final float[] background = Scratch.floats(patch().width());
    private final float[] result = Scratch.floats(background.length);
    private final Ring<float[]> widened =
        new Ring<>(2, () -> Scratch.floats(background.length), this::widen);
    private Region plane;

    Worker(Job job) {
      this.job = job;
    }

    @Override
    public void accept(Region patch) {
      for (int i = 0; i < patch.depth(); i++) {
        plane = patch.plane(i);
        widened.clear();
        forEachRow(job, plane, this::enlargeRow);
      }
    }

    private void widen(float[] row, int sampleRow) {
      int start = surface.index(0, sampleRow, plane.z());
      int last = ball.lastSample(Axis.X);
      int before = ball.sampleBefore(plane.x(), Axis.X);
      for (int i = 0; i < plane.width(); i++) {
        int x = plane.x() + i;
        if (before < last - 1 && x - ball.factor / 2 == (before + 1) * ball.factor) {
          before++;
        }
        float weight = weight(x, before);
        row[i] =
            surface.value(start + before) * weight
                + surface.value(start + Math.min(before + 1, last)) * (1 - weight);
      }
    }

    private void enlargeRow(int y, int z) {
      int count = plane.width();
      if (ball.factor == 1) {
        surface.readRow(plane, y, z, background);
      } else {
        int before = ball.sampleBefore(y, Axis.Y);
        int after = Math.min(before + 1, ball.lastSample(Axis.Y));
        float weight = weight(y, before);
        FloatRows.scale(background, weight, widened.get(before), count);
        FloatRows.addScaled(background, 1 - weight, widened.get(after), count);
      }
      float sign = ball.fromAbove ? -1 : 1;
      if (ball.subtracts) {
        input.readRow(plane, y, z, result);
        FloatRows.addScaled(result, -sign, background, count);
      } else {
        FloatRows.scale(result, sign, background, count);
      }
      output.write(result, ball.rounding(), output.index(plane.x(), y, z), count);
    }
  }
}
