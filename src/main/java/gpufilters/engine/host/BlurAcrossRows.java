package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.Blur;
import gpufilters.graph.GaussianLine;
import gpufilters.graph.Outside;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.function.Consumer;

/** A Gaussian pass along y or z, in ImageJ's order of operations, on whole rows at a time. */
final class BlurAcrossRows extends GaussianPass {
  /** Null, or the pass that makes this one's input row by row, which then needs no array. */
  private final BlurAlongRows earlier;

  BlurAcrossRows(HostBlock input, Blur blur, GaussianLine line, HostBlock output, Region target) {
    super(input, blur, line, output, target);
    earlier = null;
  }

  /** Both passes of a plane in one step. */
  BlurAcrossRows(BlurAlongRows earlier, Blur blur, HostBlock output) {
    super(earlier.output, blur, blur.passes().get(1), output, output.region);
    this.earlier = earlier;
  }

  /** Each patch blurs its halo's rows along x once more, so the halo must be small. */
  static boolean suitsBothPasses(Blur blur, Region target) {
    GaussianLine alongY = blur.passes().get(1);
    return blur.passes().stream().noneMatch(GaussianLine::shrinks)
        && target.height() >= 4 * alongY.halo();
  }

  @Override
  Region patch() {
    if (earlier != null) {
      // Narrower patches cost half as much again, so only an image of one tile is shared out.
      Region wide = flatPatch(ROW_LENGTH, 32L * line.halo());
      return output.region.equals(outside.image()) ? sharedOut(wide, ROW_LENGTH) : wide;
    }
    long length = Math.max(64, 8L * line.halo());
    if (line.axis() == Axis.Y) {
      return sharedOut(flatPatch(ROW_LENGTH, length), SHORT_ROW);
    }
    Region sheet = evenPatch(ROW_LENGTH, 1, length);
    return evenPatch(ROW_LENGTH, LEAST_PATCH_VOXELS / sheet.voxels(), length);
  }

  @Override
  long scratchBytes() {
    int width = patch().width();
    long own = (2L * line.taps() + 16) * Float.BYTES * width;
    return earlier == null ? own : own + earlier.scratchBytes(width);
  }

  @Override
  double cost() {
    return earlier == null ? super.cost() : super.cost() + earlier.cost();
  }

  @Override
  Consumer<Region> worker(Job job) {
    return new Worker(job);
  }

  /** Works on one sheet at a time: the rows that differ only on the pass's axis. */
  private final class Worker implements Consumer<Region> {
    private final Job job;
    private final boolean alongY = line.axis() == Axis.Y;
    private final int factor = line.factor();
    private final float[] shrinkWeights = line.shrinkWeights();
    private final float[] enlargeWeights = line.enlargeWeights();
    private final int longest = FloatRows.aligned(patch().width());
    private final float[] pixels = Scratch.floats(longest);
    private final float[] result = Scratch.floats(longest);
    private final Ring<float[][]> thirds =
        new Ring<>(line.shrinks() ? 3 : 0, () -> Scratch.floats(3, longest), this::weighGroup);
    private final Ring<float[]> unblurred =
        new Ring<>(
            2 * line.taps() - 1,
            () -> Scratch.floats(longest),
            line.shrinks() ? this::shrink : this::read);
    private final Ring<float[]> blurredSamples =
        new Ring<>(
            line.shrinks() ? SAMPLES_PER_PIXEL : 0, () -> Scratch.floats(longest), this::blur);
    private final float[][] pairs = new float[6][];
    private final BlurAlongRows.Rows source = earlier == null ? null : earlier.rows(longest);
    private RowReader reader;
    private int width;
    private int sheet;

    Worker(Job job) {
      this.job = job;
    }

    @Override
    public void accept(Region patch) {
      width = patch.width();
      if (source == null) {
        reader = new RowReader(input, outside, patch.x(), width);
      } else {
        source.moveTo(patch.x(), width);
      }
      Axis other = alongY ? Axis.Z : Axis.Y;
      for (sheet = patch.start(other); sheet < patch.end(other); sheet++) {
        thirds.clear();
        unblurred.clear();
        blurredSamples.clear();
        for (int i = patch.start(line.axis()); i < patch.end(line.axis()); i++) {
          job.checkCancelled();
          if (line.shrinks()) {
            enlarge(i);
          } else {
            blur(result, i);
          }
          int index = output.index(patch.x(), alongY ? i : sheet, alongY ? sheet : i);
          output.write(result, rounding, index, width);
        }
      }
    }

    private void read(float[] row, int position) {
      if (source == null) {
        reader.read(alongY ? position : sheet, alongY ? sheet : position, row);
        return;
      }
      int index = outside.locate(position, Axis.Y, input.region);
      if (index == Outside.NOWHERE) {
        Arrays.fill(row, outside.value());
      } else {
        source.blur(input.region.y() + index, sheet, row);
      }
    }

    /** Weighs a group of rows as the first, middle and last third of a sample. */
    private void weighGroup(float[][] sums, int group) {
      job.checkCancelled();
      for (float[] sum : sums) {
        Arrays.fill(sum, 0);
      }
      for (int i = 0; i < factor; i++) {
        read(pixels, line.firstPixel(group) + i);
        for (int third = 0; third < 3; third++) {
          FloatRows.addScaled(sums[third], shrinkWeights[third * factor + i], pixels, width);
        }
      }
    }

    private void shrink(float[] row, int sample) {
      if (isBeyond(sample)) {
        Arrays.fill(row, 0);
      } else {
        FloatRows.sum(
            row,
            thirds.get(sample)[0],
            thirds.get(sample + 1)[1],
            thirds.get(sample + 2)[2],
            width);
      }
    }

    private void blur(float[] row, int position) {
      // Samples are made in ascending order, so that neighbours share their groups.
      for (int k = 1 - line.taps(); line.shrinks() && k < line.taps(); k++) {
        unblurred.get(position + k);
      }
      FloatRows.scale(row, weights[0], unblurred.get(position), width);
      if (addsFirstTail(position)) {
        FloatRows.addScaled(row, firstTail(position), unblurred.get(0), width);
      }
      if (addsLastTail(position)) {
        FloatRows.addScaled(row, lastTail(position), unblurred.get(line.length() - 1), width);
      }
      int k = 1;
      for (; k + 3 <= line.taps(); k += 3) {
        for (int pair = 0; pair < 3; pair++) {
          pairs[2 * pair] = unblurred.get(position - k - pair);
          pairs[2 * pair + 1] = unblurred.get(position + k + pair);
        }
        FloatRows.addThreePairs(row, weights, k, pairs, width);
      }
      for (; k < line.taps(); k++) {
        FloatRows.addScaledPair(
            row, weights[k], unblurred.get(position - k), unblurred.get(position + k), width);
      }
    }

    private void enlarge(int pixel) {
      int first = line.firstSample(pixel);
      int phase = phase(pixel);
      FloatRows.scale(result, enlargeWeights[phase], blurredSamples.get(first), width);
      for (int k = 1; k < SAMPLES_PER_PIXEL; k++) {
        FloatRows.addScaled(
            result, enlargeWeights[k * factor + phase], blurredSamples.get(first + k), width);
      }
    }
  }
}
