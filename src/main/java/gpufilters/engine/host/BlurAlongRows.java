package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.Blur;
import gpufilters.graph.GaussianLine;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.function.Consumer;

/** A Gaussian pass along x, in ImageJ's order of operations. */
final class BlurAlongRows extends GaussianPass {
  BlurAlongRows(HostBlock input, Blur blur, GaussianLine line, HostBlock output, Region target) {
    super(input, blur, line, output, target);
  }

  @Override
  Region patch() {
    return flatPatch(Math.max(ROW_LENGTH * (long) line.factor(), 16L * line.halo()), 1);
  }

  @Override
  long scratchBytes() {
    return 6L * Float.BYTES * (patch().width() + 2L * line.halo());
  }

  @Override
  Consumer<Region> worker(Job job) {
    return new Worker(job);
  }

  private final class Worker implements Consumer<Region> {
    private final Job job;
    private final int reach = line.taps() - 1;
    private final int factor = line.factor();
    private final float[] shrinkWeights = line.shrinkWeights();
    private final float[] enlargeWeights = line.enlargeWeights();
    private final int width = patch().width();
    private final int mostBlurred = width / factor + SAMPLES_PER_PIXEL + 1;
    private final float[] pixels = new float[(mostBlurred + 2 * reach + 2) * factor];
    private final float[] samples = new float[mostBlurred + 2 * reach];
    private final float[] before = new float[mostBlurred];
    private final float[] after = new float[mostBlurred];
    private final float[] blurred = new float[mostBlurred];
    private final float[] enlarged = new float[width];

    Worker(Job job) {
      this.job = job;
    }

    @Override
    public void accept(Region patch) {
      if (line.shrinks()) {
        blurThroughSamples(patch);
        return;
      }
      RowReader reader =
          new RowReader(input, outside, patch.x() - reach, patch.width() + 2 * reach);
      forEachRow(
          job,
          patch,
          (y, z) -> {
            reader.read(y, z, pixels);
            blur(pixels, patch.x(), patch.width());
            output.write(blurred, rounding, output.index(patch.x(), y, z), patch.width());
          });
    }

    private void blurThroughSamples(Region patch) {
      int first = line.firstSample(patch.x());
      int count = line.firstSample(patch.end(Axis.X) - 1) + SAMPLES_PER_PIXEL - first;
      int from = isBeyond(first - reach) ? 0 : first - reach;
      int to = isBeyond(first + count + reach - 1) ? line.length() : first + count + reach;
      RowReader reader =
          new RowReader(input, outside, line.firstPixel(from), (to - from + 2) * factor);
      Arrays.fill(samples, 0);
      forEachRow(
          job,
          patch,
          (y, z) -> {
            reader.read(y, z, pixels);
            shrink(from - (first - reach), to - from);
            blur(samples, first, count);
            enlarge(patch.x(), patch.width());
            output.write(enlarged, rounding, output.index(patch.x(), y, z), patch.width());
          });
    }

    /** Each group of pixels is the first, middle and last third of three samples in a row. */
    private void shrink(int at, int count) {
      float oneThird = 0;
      float twoThirds = 0;
      for (int group = 0; group < count + 2; group++) {
        float first = 0;
        float middle = 0;
        float last = 0;
        for (int i = 0; i < factor; i++) {
          float pixel = pixels[group * factor + i];
          first += pixel * shrinkWeights[i];
          middle += pixel * shrinkWeights[factor + i];
          last += pixel * shrinkWeights[2 * factor + i];
        }
        if (group >= 2) {
          samples[at + group - 2] = twoThirds + last;
        }
        twoThirds = oneThird + middle;
        oneThird = first;
      }
    }

    /** The values start one reach before the first position. */
    private void blur(float[] values, int first, int count) {
      System.arraycopy(values, reach, before, 0, count);
      FloatRows.scale(blurred, weights[0], before, count);
      for (int i = 0; i < count && addsFirstTail(first + i); i++) {
        blurred[i] += firstTail(first + i) * values[reach - first];
      }
      for (int i = Math.max(0, line.length() - 1 - reach - first); i < count; i++) {
        if (addsLastTail(first + i)) {
          blurred[i] += lastTail(first + i) * values[reach + line.length() - 1 - first];
        }
      }
      for (int k = 1; k <= reach; k++) {
        System.arraycopy(values, reach - k, before, 0, count);
        System.arraycopy(values, reach + k, after, 0, count);
        FloatRows.addScaledPair(blurred, weights[k], before, after, count);
      }
    }

    private void enlarge(int x, int count) {
      int sample = 0;
      int phase = phase(x);
      for (int i = 0; i < count; i++) {
        enlarged[i] =
            blurred[sample] * enlargeWeights[phase]
                + blurred[sample + 1] * enlargeWeights[phase + factor]
                + blurred[sample + 2] * enlargeWeights[phase + 2 * factor]
                + blurred[sample + 3] * enlargeWeights[phase + 3 * factor];
        if (--phase < 0) {
          phase = factor - 1;
          sample++;
        }
      }
    }
  }
}
