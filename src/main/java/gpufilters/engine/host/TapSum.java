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

  /** The centre's place, after the rows of three pairs. */
  private static final int CENTRE = 6;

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
    long rows = RowCache.capacity(input.region, held(Axis.Y), held(Axis.Z)) + 8;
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

    /** From the farthest tap inwards, as they are added. */
    private final float[] weights = reversed(taps.weights());

    private final int width = FloatRows.aligned(patch().width());
    private final float[] sum = Scratch.floats(width);
    private final boolean alongX = taps.axis == Axis.X;
    private final RowCache<float[]> rows =
        new RowCache<>(
            input.region,
            taps.outside(),
            held(Axis.Y),
            held(Axis.Z),
            () -> Scratch.floats(width + 2 * margin()));

    /** The rows under the taps. Along x there is only one. */
    private final float[][] window = new float[alongX ? 1 : span][];

    /** The rows before and after for a few taps, and the centre. Along x they are copies. */
    private final float[][] pairs =
        alongX ? Scratch.floats(CENTRE + 1, width) : new float[CENTRE + 1][];

    private int count;

    Worker(Job job) {
      this.job = job;
    }

    @Override
    public void accept(Region patch) {
      count = patch.width();
      rows.restart(
          new RowReader(input, taps.outside(), patch.x() - margin(), count + 2 * margin())::read);
      forEachRow(
          job,
          patch,
          (y, z) -> {
            moveWindow(y, z, taps.axis == Axis.Y ? y > patch.y() : z > patch.z());
            sumRow();
            output.write(sum, 0, output.index(patch.x(), y, z), count);
          });
    }

    /** A patch along z is one row high, so there too the last row was this one's neighbour. */
    private void moveWindow(int y, int z, boolean follows) {
      int last = window.length - 1;
      System.arraycopy(window, 1, window, 0, last);
      for (int i = follows ? last : 0; i <= last; i++) {
        int distance = i - last / 2;
        window[i] = taps.axis == Axis.Y ? rows.get(y + distance, z) : rows.get(y, z + distance);
      }
    }

    private void sumRow() {
      Arrays.fill(sum, 0);
      int terms = taps.order == 0 ? taps.reach + 1 : taps.reach;
      int together = taps.order == 2 ? 2 : 3;
      if (taps.order == 2) {
        fetch(CENTRE, taps.reach);
      }
      int term = 0;
      for (; term + together <= terms; term += together) {
        fetchPairs(term, together);
        if (taps.order == 0) {
          FloatRows.addThreePairs(sum, weights, term, pairs, count);
        } else if (taps.order == 1) {
          addThreeSlopes(sum, weights, term, pairs, count);
        } else {
          addTwoBends(sum, weights, term, pairs, count);
        }
      }
      for (; term < terms; term++) {
        fetchPairs(term, 1);
        if (taps.order == 0) {
          FloatRows.addScaledPair(sum, weights[term], pairs[0], pairs[1], count);
        } else if (taps.order == 1) {
          addSlope(sum, weights[term], pairs[0], pairs[1], count);
        } else {
          addBend(sum, weights[term], pairs[0], pairs[CENTRE], pairs[1], count);
        }
      }
    }

    private void fetchPairs(int firstTerm, int terms) {
      for (int i = 0; i < terms; i++) {
        fetch(2 * i, firstTerm + i);
        fetch(2 * i + 1, span - 1 - firstTerm - i);
      }
    }

    private void fetch(int slot, int tap) {
      if (alongX) {
        System.arraycopy(window[0], tap, pairs[slot], 0, count);
      } else {
        pairs[slot] = window[tap];
      }
    }
  }

  private static float[] reversed(float[] values) {
    float[] result = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      result[i] = values[values.length - 1 - i];
    }
    return result;
  }

  private static void addThreeSlopes(
      float[] sum, float[] weights, int first, float[][] pairs, int count) {
    float weight1 = weights[first];
    float weight2 = weights[first + 1];
    float weight3 = weights[first + 2];
    float[] before1 = pairs[0];
    float[] after1 = pairs[1];
    float[] before2 = pairs[2];
    float[] after2 = pairs[3];
    float[] before3 = pairs[4];
    float[] after3 = pairs[5];
    for (int i = 0; i < count; i++) {
      sum[i] =
          sum[i]
              + weight1 * (after1[i] - before1[i])
              + weight2 * (after2[i] - before2[i])
              + weight3 * (after3[i] - before3[i]);
    }
  }

  private static void addTwoBends(
      float[] sum, float[] weights, int first, float[][] pairs, int count) {
    float weight1 = weights[first];
    float weight2 = weights[first + 1];
    float[] before1 = pairs[0];
    float[] after1 = pairs[1];
    float[] before2 = pairs[2];
    float[] after2 = pairs[3];
    float[] centre = pairs[CENTRE];
    for (int i = 0; i < count; i++) {
      sum[i] =
          sum[i]
              + weight1 * ((before1[i] - centre[i]) + (after1[i] - centre[i]))
              + weight2 * ((before2[i] - centre[i]) + (after2[i] - centre[i]));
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
