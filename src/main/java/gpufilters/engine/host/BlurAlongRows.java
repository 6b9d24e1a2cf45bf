package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.Blur;
import gpufilters.graph.GaussianLine;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.function.Consumer;

/** A Gaussian pass along x, in ImageJ's order of operations. */
final class BlurAlongRows extends GaussianPass {
  /** Laying out the weights for enlarging takes as long as a row or two. */
  private static final int ROWS_FOR_ONE_SETUP = 64;

  private final int reach = line.taps() - 1;

  BlurAlongRows(HostBlock input, Blur blur, GaussianLine line, HostBlock output, Region target) {
    super(input, blur, line, output, target);
  }

  @Override
  Region patch() {
    long width = Math.max(ROW_LENGTH * (long) line.factor(), 16L * line.halo());
    return flatPatch(width, line.shrinks() ? ROWS_FOR_ONE_SETUP : 1);
  }

  @Override
  long scratchBytes() {
    return scratchBytes(patch().width());
  }

  long scratchBytes(int width) {
    long padded = width + 2L * line.halo();
    return Float.BYTES * (line.shrinks() ? 9 * padded + 12 * padded / line.factor() : 8 * padded);
  }

  @Override
  Consumer<Region> worker(Job job) {
    Rows rows = rows(patch().width());
    float[] result = Scratch.floats(FloatRows.aligned(patch().width()));
    return patch -> {
      rows.moveTo(patch.x(), patch.width());
      forEachRow(
          job,
          patch,
          (y, z) -> {
            rows.blur(y, z, result);
            output.write(result, rounding, output.index(patch.x(), y, z), patch.width());
          });
    };
  }

  /** Makes blurred rows for one thread. */
  interface Rows {
    /** Chooses the columns of the rows to come. */
    void moveTo(int x, int width);

    void blur(int y, int z, float[] result);
  }

  Rows rows(int mostColumns) {
    return line.shrinks() ? new ThroughSamples(mostColumns) : new Direct(mostColumns);
  }

  private void sum(PaddedRow row, int first, int count, float[] result) {
    row.scale(result, weights[0], count);
    for (int i = 0; i < count && addsFirstTail(first + i); i++) {
      result[i] += firstTail(first + i) * row.value(-first);
    }
    for (int i = Math.max(0, line.length() - 1 - reach - first); i < count; i++) {
      if (addsLastTail(first + i)) {
        result[i] += lastTail(first + i) * row.value(line.length() - 1 - first);
      }
    }
    row.addPairs(result, weights, count);
  }

  private final class Direct implements Rows {
    private final PaddedRow pixels;
    private RowReader reader;
    private int first;
    private int count;

    Direct(int mostColumns) {
      pixels = PaddedRow.of(input.type, mostColumns, reach);
    }

    @Override
    public void moveTo(int x, int width) {
      reader = new RowReader(input, outside, x - reach, width + 2 * reach);
      first = x;
      count = width;
    }

    @Override
    public void blur(int y, int z, float[] result) {
      pixels.load(reader, y, z);
      sum(pixels, first, count, result);
    }
  }

  private final class ThroughSamples implements Rows {
    private final float[] pixels;
    private final PaddedRow.Floats samples;
    private final float[] blurred;
    private final RowShrinker shrinker;
    private final RowEnlarger enlarger;
    private RowReader reader;

    /** The blurred samples that the columns need. */
    private int first;

    private int count;

    /** The samples that those need, short of any that lie beyond the line. */
    private int from;

    private int to;

    ThroughSamples(int mostColumns) {
      int mostBlurred = mostColumns / line.factor() + SAMPLES_PER_PIXEL + 1;
      pixels = Scratch.floats((mostBlurred + 2 * reach + 2) * line.factor());
      samples = new PaddedRow.Floats(mostBlurred, reach);
      blurred = Scratch.floats(FloatRows.aligned(mostBlurred));
      shrinker = new RowShrinker(line, samples.values.length);
      enlarger = new RowEnlarger(line, mostColumns);
    }

    @Override
    public void moveTo(int x, int width) {
      first = line.firstSample(x);
      count = line.firstSample(x + width - 1) + SAMPLES_PER_PIXEL - first;
      from = isBeyond(first - reach) ? 0 : first - reach;
      to = isBeyond(first + count + reach - 1) ? line.length() : first + count + reach;
      reader =
          new RowReader(input, outside, line.firstPixel(from), (to - from + 2) * line.factor());
      Arrays.fill(samples.values, 0);
      enlarger.moveTo(x, width);
    }

    @Override
    public void blur(int y, int z, float[] result) {
      reader.read(y, z, pixels);
      shrinker.shrink(pixels, samples.values, from - (first - reach), to - from);
      sum(samples, first, count, blurred);
      enlarger.enlarge(blurred, result);
    }
  }
}
