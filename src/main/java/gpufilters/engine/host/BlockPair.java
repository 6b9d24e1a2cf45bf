package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.engine.host.BlockTransform.Complex;
import gpufilters.graph.Band;
import gpufilters.graph.Correlation;
import gpufilters.graph.Mask;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Settles the pixels of two neighbouring blocks, which share a transform as its real and imaginary
 * part. The transform's error follows the brightest pixels. If that leaves many results in doubt,
 * it runs again without those pixels, for the windows that lack them. The rest are summed directly.
 */
final class BlockPair {
  /** A new round leaves out at least so many of the highest exponents. */
  private static final int LEAST_DROP = 3;

  /** It is sure to help the windows whose peaks lie within so many exponents of its own. */
  private static final int HELPED_EXPONENTS = 8;

  private final Job job;
  private final Correlation correlation;
  private final Mask mask;
  private final WindowSum window;
  private final BlockGrid grid;
  private final BlockTransform transform;
  private final PaddedPixels pixels;
  private final float[][] results;
  private Region patch;

  /** Without a transform, all pixels are summed directly. */
  BlockPair(Job job, Correlation correlation, BlockGrid grid, BlockTransform transform) {
    this.job = job;
    this.correlation = correlation;
    this.grid = grid;
    this.transform = transform;
    mask = correlation.mask();
    window = new WindowSum(correlation);
    Region pair = grid.pair();
    pixels = new PaddedPixels(job, mask, pair);
    results = new float[pair.height() * pair.depth()][pair.width()];
  }

  void filter(HostBlock input, Region newPatch, HostBlock output) {
    patch = newPatch;
    pixels.read(input, correlation.outside(), patch);
    Arrays.stream(results).forEach(row -> Arrays.fill(row, WindowSum.IN_DOUBT));
    boolean isWorthIt = transform != null && patch.voxels() > grid.sumsWorthATransform;
    for (int ceiling = isWorthIt ? Band.NOT_FINITE - 1 : 0; ceiling > 0; ) {
      ceiling = round(ceiling);
    }
    PaddedPixels.inBands(
        job,
        rowCount(),
        patch.width(),
        row -> {
          sumDoubts(row);
          int y = patch.y() + row % patch.height();
          int index = output.index(patch.x(), y, patch.z() + row / patch.height());
          output.write(results[row], 0.5f, index, patch.width());
        });
  }

  private int rowCount() {
    return patch.height() * patch.depth();
  }

  private int corner(int row) {
    return pixels.index(0, row % patch.height(), row / patch.height());
  }

  private void sumDoubts(int row) {
    float[] values = results[row];
    int corner = corner(row);
    for (int x = 0; x < patch.width(); x++) {
      if (Float.isNaN(values[x]) && !pixels.isKnownToHoldNaN(corner + x)) {
        job.checkCancelled();
        values[x] = pixels.sum(window, corner + x);
      }
    }
  }

  /** Transforms the pixels with exponents up to a ceiling, and returns the next ceiling or 0. */
  private int round(int ceiling) {
    Complex sums = transform.take();
    PixelRange range = load(sums, ceiling, false);
    transform.correlate(job, sums, false, grid.step.width());
    Complex magnitudes = sums;
    if (window.usesMagnitude() && (mask.hasBothSigns() || range.hasNegatives())) {
      magnitudes = transform.take();
      load(magnitudes, ceiling, true);
      transform.correlate(job, magnitudes, true, grid.step.width());
    }
    Estimate estimate = new Estimate(sums, magnitudes, range, ceiling);
    AtomicInteger doubts = new AtomicInteger();
    PaddedPixels.inBands(
        job, rowCount(), patch.width(), row -> doubts.addAndGet(estimate.settleRow(row)));
    transform.giveBack(sums);
    if (!magnitudes.equals(sums)) {
      transform.giveBack(magnitudes);
    }
    return doubts.get() > grid.sumsWorthATransform / 4
        ? nextCeiling(Band.exponent(range.largest()) - LEAST_DROP)
        : 0;
  }

  private PixelRange load(Complex block, int ceiling, boolean asSizes) {
    Region second = Region.PIXEL.with(grid.pairing, grid.step.size(grid.pairing), 1);
    PixelRange[] ranges = new PixelRange[block.real.length];
    PaddedPixels.inBands(
        job,
        ranges.length,
        grid.size.width(),
        row -> {
          int y = row % grid.size.height();
          int z = row / grid.size.height();
          PixelRange range = new PixelRange(ceiling, asSizes);
          pixels.load(0, y, z, block.real[row], range);
          pixels.load(second.x(), second.y() + y, second.z() + z, block.imaginary[row], range);
          ranges[row] = range;
        });
    return Arrays.stream(ranges).reduce(new PixelRange(ceiling, asSizes), PixelRange::add);
  }

  /** Settles the windows that hold only zeros, and finds a ceiling that helps enough others. */
  private int nextCeiling(int highest) {
    short[] peaks = pixels.peaks();
    int[] doubts = new int[PaddedPixels.NAN + 1];
    for (int row = 0; row < rowCount(); row++) {
      float[] values = results[row];
      int corner = corner(row);
      for (int x = 0; x < patch.width(); x++) {
        if (Float.isNaN(values[x])) {
          doubts[peaks[corner + x]]++;
          values[x] = peaks[corner + x] == 0 ? 0 : WindowSum.IN_DOUBT;
        }
      }
    }
    for (int ceiling = highest; ceiling > 0; ceiling--) {
      int helped =
          Arrays.stream(doubts, Math.max(1, ceiling - HELPED_EXPONENTS), ceiling + 1).sum();
      if (doubts[ceiling] > 0 && helped > grid.sumsWorthATransform) {
        return ceiling;
      }
    }
    return 0;
  }

  /** The sums of one round, with their error. */
  private final class Estimate {
    private final Complex sums;
    private final Complex magnitudes;
    private final int ceiling;

    /** Null if the round left no pixel out. */
    private final short[] peaks;

    private final double error;
    private final double errorPerMagnitude;

    /** A smaller magnitude can only be 0. */
    private final double leastProduct;

    Estimate(Complex sums, Complex magnitudes, PixelRange range, int ceiling) {
      this.sums = sums;
      this.magnitudes = magnitudes;
      this.ceiling = ceiling;
      peaks = range.leftAnyOut() ? pixels.peaks() : null;
      leastProduct = window.usesMagnitude() ? mask.smallest() * range.smallest() : 0;
      double ofTransform = transform.errorPerNorm() * range.norm();
      if (correlation.roundsProducts()
          && mask.largest() * range.largest() > Correlation.EXACT_IN_FLOAT) {
        error = ofTransform + correlation.roundingSlack(range.largest());
        errorPerMagnitude = Correlation.PRODUCT_ROUNDING;
      } else if (window.usesMagnitude()) {
        error = ofTransform;
        errorPerMagnitude = window.ownError();
      } else {
        // No magnitude exceeds the product of the norms.
        error = ofTransform + window.ownError() * mask.norm() * range.norm();
        errorPerMagnitude = 0;
      }
    }

    /** Returns how many doubts remain in a row of the patch. */
    int settleRow(int row) {
      int y = row % patch.height();
      int z = row / patch.height();
      Region step = grid.step;
      int inBlock = z % step.depth() * grid.size.height() + y % step.height();
      int doubts = 0;
      for (int x = 0; x < patch.width(); x += step.width()) {
        boolean isSecond = x > 0 || y >= step.height() || z >= step.depth();
        doubts +=
            settle(
                (isSecond ? sums.imaginary : sums.real)[inBlock],
                (isSecond ? magnitudes.imaginary : magnitudes.real)[inBlock],
                row,
                x);
      }
      return doubts;
    }

    private int settle(double[] sumRow, double[] magnitudeRow, int row, int from) {
      float[] values = results[row];
      int corner = corner(row) + from;
      int count = Math.min(grid.step.width(), patch.width() - from);
      int doubts = 0;
      for (int i = 0; i < count; i++) {
        float value = values[from + i];
        if (Float.isNaN(value) && (peaks == null || peaks[corner + i] <= ceiling)) {
          double magnitude = Math.abs(magnitudeRow[i]);
          double most = error + errorPerMagnitude * magnitude;
          value = magnitude + most < leastProduct ? 0 : window.settle(sumRow[i], magnitude, most);
          values[from + i] = value;
        }
        doubts += Float.isNaN(value) ? 1 : 0;
      }
      return doubts;
    }
  }
}
