package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.Outside;
import gpufilters.image.Region;
import java.util.function.Consumer;

/** Sobel's gradient, with ImageJ's order of additions. For levels those are exact. */
final class SobelRows extends HostStep {
  private static final int SIDE = 3;

  private final HostBlock input;
  private final Outside outside;

  SobelRows(HostBlock input, Outside outside, HostBlock output) {
    super(output, output.region);
    this.input = input;
    this.outside = outside;
  }

  @Override
  long scratchBytes() {
    return (SIDE + 3L) * SIDE * Float.BYTES * (patch().width() + 2);
  }

  @Override
  double cost() {
    return 8;
  }

  @Override
  Consumer<Region> worker(Job job) {
    int length = patch().width() + 2;
    // Each row is held three times: shifted left, as it is, and shifted right.
    RowCache<float[][]> rows =
        new RowCache<>(input.region, outside, SIDE, 1, () -> Scratch.floats(SIDE, length));
    float[] down = Scratch.floats(length);
    float[] across = Scratch.floats(length);
    double[] roots = Scratch.doubles(length);
    int[] levels = Scratch.ints(length);
    return patch -> {
      int count = patch.width();
      RowReader reader = new RowReader(input, outside, patch.x() - 1, count + 2);
      rows.restart(
          (y, z, row) -> {
            reader.read(y, z, row[0]);
            System.arraycopy(row[0], 1, row[1], 0, count);
            System.arraycopy(row[0], 2, row[2], 0, count);
          });
      forEachRow(
          job,
          patch,
          (y, z) -> {
            float[][] above = rows.get(y - 1, z);
            float[][] level = rows.get(y, z);
            float[][] below = rows.get(y + 1, z);
            add(down, above[0], above[1], above[2], count);
            subtract(down, below[0], below[1], below[2], count);
            add(across, above[0], level[0], below[0], count);
            subtract(across, above[2], level[2], below[2], count);
            if (output.type.isInteger()) {
              measureLevels(down, across, roots, levels, count);
              output.writeKeys(levels, 0, output.index(patch.x(), y, z), count);
            } else {
              measure(down, across, count);
              output.write(down, 0, output.index(patch.x(), y, z), count);
            }
          });
    };
  }

  private static void add(float[] sum, float[] first, float[] middle, float[] last, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] = first[i] + 2 * middle[i] + last[i];
    }
  }

  private static void subtract(
      float[] sum, float[] first, float[] middle, float[] last, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] = sum[i] - first[i] - 2 * middle[i] - last[i];
    }
  }

  private static void measure(float[] down, float[] across, int count) {
    for (int i = 0; i < count; i++) {
      down[i] = (float) Math.sqrt(down[i] * down[i] + across[i] * across[i]);
    }
  }

  /** The roots have a loop of their own, which the JIT compiler can vectorise. */
  private void measureLevels(
      float[] down, float[] across, double[] roots, int[] levels, int count) {
    for (int i = 0; i < count; i++) {
      roots[i] = (double) down[i] * down[i] + (double) across[i] * across[i];
    }
    for (int i = 0; i < count; i++) {
      roots[i] = Math.sqrt(roots[i]);
    }
    int highest = output.type.maxLevel();
    for (int i = 0; i < count; i++) {
      levels[i] = Math.min((int) roots[i], highest);
    }
  }
}
