package gpufilters.engine.host;

import gpufilters.graph.GaussianLine;
import java.util.Arrays;

/**
 * Makes a wide Gaussian's samples along x. Each group of pixels is the first, middle and last third
 * of three samples in a row.
 */
final class RowShrinker {
  private final int factor;
  private final float[] weights;
  private final float[] row;
  private final float[][] thirds;

  RowShrinker(GaussianLine line, int mostSamples) {
    factor = line.factor();
    weights = line.shrinkWeights();
    row = Scratch.floats(mostSamples + 2);
    thirds = Scratch.floats(3, row.length);
  }

  /** The pixels start with the first sample's first group. */
  void shrink(float[] pixels, float[] samples, int at, int count) {
    if (count < HostStep.SHORT_ROW) {
      groupByGroup(pixels, samples, at, count);
    } else {
      allGroupsAtOnce(pixels, samples, at, count);
    }
  }

  private void groupByGroup(float[] pixels, float[] samples, int at, int count) {
    float oneThird = 0;
    float twoThirds = 0;
    for (int group = 0; group < count + 2; group++) {
      float first = 0;
      float middle = 0;
      float last = 0;
      for (int i = 0; i < factor; i++) {
        float pixel = pixels[group * factor + i];
        first += pixel * weights[i];
        middle += pixel * weights[factor + i];
        last += pixel * weights[2 * factor + i];
      }
      if (group >= 2) {
        samples[at + group - 2] = twoThirds + last;
      }
      twoThirds = oneThird + middle;
      oneThird = first;
    }
  }

  /** Pixels with the same place in their groups share their weights, and so make a row. */
  private void allGroupsAtOnce(float[] pixels, float[] samples, int at, int count) {
    int groups = count + 2;
    for (float[] third : thirds) {
      Arrays.fill(third, 0, groups, 0);
    }
    for (int place = 0; place < factor; place++) {
      gather(pixels, place, factor, row, groups);
      for (int third = 0; third < 3; third++) {
        FloatRows.addScaled(thirds[third], weights[third * factor + place], row, groups);
      }
    }
    System.arraycopy(thirds[1], 1, thirds[1], 0, count);
    System.arraycopy(thirds[2], 2, thirds[2], 0, count);
    FloatRows.sum(row, thirds[0], thirds[1], thirds[2], count);
    System.arraycopy(row, 0, samples, at, count);
  }

  private static void gather(float[] pixels, int first, int step, float[] result, int count) {
    for (int i = 0, from = first; i < count; i++, from += step) {
      result[i] = pixels[from];
    }
  }
}
