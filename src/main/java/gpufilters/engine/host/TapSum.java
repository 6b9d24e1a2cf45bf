package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.Taps;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.function.Consumer;

/** Adds up {@link Taps}, a whole row at a time. */
final class TapSum extends HostStep {
  /** Patches get narrower to keep their rows within this many values. */
  private static final int SCRATCH_VALUES = 1 << 16;

  private final HostBlock input;
  private final Taps taps;
  private final int span;

  TapSum(HostBlock input, Taps taps, HostBlock output) {
    super(output, output.region);
    this.input = input;
    this.taps = taps;
    span = 2 * taps.reach + 1;
  }

  @Override
  Region patch() {
    if (taps.axis == Axis.X) {
      return flatPatch(Math.max(ROW_LENGTH, span), 1);
    }
    int width = Math.min(ROW_LENGTH, Math.max(SHORT_ROW, SCRATCH_VALUES / span));
    long length = Math.max(64, 4L * span);
    return taps.axis == Axis.Y
        ? sharedOut(flatPatch(width, length), SHORT_ROW)
        : evenPatch(width, 1, length);
  }

  private int held(Axis axis) {
    return axis == taps.axis ? span : 1;
  }

  private int margin() {
    return taps.halo().on(Axis.X);
  }

  @Override
  long scratchBytes() {
    long rows = RowCache.capacity(input.region, held(Axis.Y), held(Axis.Z)) + 4;
    return Float.BYTES * (rows * (patch().width() + 2 * margin()) + span);
  }

  @Override
  double cost() {
    return 2 + taps.reach / 2.0;
  }

  @Override
  Consumer<Region> worker(Job job) {
    return new Worker(job);
  }

  private final class Worker implements Consumer<Region> {
    private final Job job;
    private final float[] weights = taps.weights();
    private final int width = patch().width();
    private final float[] sum = Scratch.floats(width);
    private final float[][] shifted = Scratch.floats(3, width);
    private final RowCache<float[]> rows =
        new RowCache<>(
            input.region,
            taps.outside(),
            held(Axis.Y),
            held(Axis.Z),
            () -> Scratch.floats(width + 2 * margin()));
    private int count;

    Worker(Job job) {
      this.job = job;
    }

    @Override
    public void accept(Region patch) {
      count = patch.width();
      rows.restart(
          new RowReader(input, taps.outside(), patch.x() - margin(), count + 2 * margin())::read);
      forEachRow(job, patch, (y, z) -> sumRow(patch.x(), y, z));
    }

    private void sumRow(int x, int y, int z) {
      Arrays.fill(sum, 0);
      float[] centre = row(y, z, 0);
      for (int k = taps.reach; k >= (taps.order == 0 ? 0 : 1); k--) {
        float[] before = row(y, z, -k);
        float[] after = row(y, z, k);
        if (taps.order == 0) {
          FloatRows.addScaledPair(sum, weights[k], before, after, count);
        } else if (taps.order == 1) {
          addSlope(sum, weights[k], before, after, count);
        } else {
          addBend(sum, weights[k], before, centre, after, count);
        }
      }
      output.write(sum, 0, output.index(x, y, z), count);
    }

    /** The row at a distance along the axis. It lasts until the next one on that side. */
    private float[] row(int y, int z, int distance) {
      if (taps.axis != Axis.X) {
        return taps.axis == Axis.Y ? rows.get(y + distance, z) : rows.get(y, z + distance);
      }
      float[] row = shifted[Integer.signum(distance) + 1];
      System.arraycopy(rows.get(y, z), taps.reach + distance, row, 0, count);
      return row;
    }
  }

  private static void addSlope(
      float[] sum, float weight, float[] before, float[] after, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] += weight * (after[i] - before[i]);
    }
  }

  private static void addBend(
      float[] sum, float weight, float[] before, float[] centre, float[] after, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] += weight * ((before[i] - centre[i]) + (after[i] - centre[i]));
    }
  }
}
