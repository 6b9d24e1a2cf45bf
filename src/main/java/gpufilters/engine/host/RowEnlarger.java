package gpufilters.engine.host;

import static gpufilters.engine.host.GaussianPass.SAMPLES_PER_PIXEL;

import gpufilters.graph.GaussianLine;

/**
 * Turns a wide Gaussian's blurred samples back into pixels along x. It repeats each pixel's first
 * sample in a row, where the next lies one factor further on. So all the sums are on whole rows.
 */
final class RowEnlarger {
  private final GaussianLine line;
  private final float[] spline;
  private final int[] firstSamples;
  private final float[] repeated;
  private final float[] shifted;
  private final float[][] weights;
  private int count;

  RowEnlarger(GaussianLine line, int mostPixels) {
    this.line = line;
    spline = line.enlargeWeights();
    firstSamples = Scratch.ints(mostPixels + (SAMPLES_PER_PIXEL - 1) * line.factor());
    repeated = Scratch.floats(firstSamples.length);
    shifted = Scratch.floats(mostPixels);
    weights = Scratch.floats(SAMPLES_PER_PIXEL, mostPixels);
  }

  /** Chooses the columns of the rows to come. */
  void moveTo(int x, int width) {
    count = width;
    int factor = line.factor();
    int sample = 0;
    int phase = Math.floorMod(-x, factor);
    for (int i = 0; i < width + (SAMPLES_PER_PIXEL - 1) * factor; i++) {
      firstSamples[i] = sample;
      for (int k = 0; i < width && k < SAMPLES_PER_PIXEL; k++) {
        weights[k][i] = spline[k * factor + phase];
      }
      if (--phase < 0) {
        phase = factor - 1;
        sample++;
      }
    }
  }

  /** The samples start with the first pixel's first. */
  void enlarge(float[] samples, float[] pixels) {
    pick(samples, firstSamples, repeated, count + (SAMPLES_PER_PIXEL - 1) * line.factor());
    multiply(pixels, repeated, weights[0], count);
    for (int k = 1; k < SAMPLES_PER_PIXEL; k++) {
      System.arraycopy(repeated, k * line.factor(), shifted, 0, count);
      addProducts(pixels, shifted, weights[k], count);
    }
  }

  private static void pick(float[] values, int[] places, float[] result, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = values[places[i]];
    }
  }

  private static void multiply(float[] result, float[] first, float[] second, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = first[i] * second[i];
    }
  }

  private static void addProducts(float[] sum, float[] first, float[] second, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] += first[i] * second[i];
    }
  }
}
