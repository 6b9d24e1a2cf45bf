package gpufilters.engine.host;

import gpufilters.engine.host.BlockTransform.Complex;
import gpufilters.graph.Band;
import gpufilters.graph.Correlation;
import gpufilters.graph.Mask;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.BitSet;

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

  private static final BitSet NO_DOUBTS = new BitSet();

  private final PaddedPixels pixels;
  private final Correlation correlation;
  private final BlockGrid grid;
  private final BlockTransform transform;
  private final HostBlock output;
  private final Mask mask;
  private final WindowSum window;
  private final Region patch;

  /** For each row of the patch, plane after plane. Rows share them, so none is ever changed. */
  private final BitSet[] doubts;

  /** Changes the values of a row that are in doubt, and clears the bits of those that are sure. */
  private interface Settler {
    void settle(int row, BitSet open, float[] values, float[] spare);
  }

  /** Without a transform, all pixels are summed directly. */
  BlockPair(
      PaddedPixels pixels,
      Correlation correlation,
      BlockGrid grid,
      BlockTransform transform,
      HostBlock output) {
    this.pixels = pixels;
    this.correlation = correlation;
    this.grid = grid;
    this.transform = transform;
    this.output = output;
    mask = correlation.mask();
    window = new WindowSum(correlation);
    patch = pixels.patch;
    doubts = new BitSet[patch.height() * patch.depth()];
    BitSet wholeRow = new BitSet();
    wholeRow.set(0, patch.width());
    Arrays.fill(doubts, wholeRow);
  }

  void filter() {
    boolean isWorthIt = transform != null && patch.voxels() > grid.sumsWorthATransform;
    for (int ceiling = isWorthIt ? Band.NOT_FINITE - 1 : 0; ceiling > 0; ) {
      ceiling = round(ceiling);
    }
    revise(
        (row, open, values, spare) -> {
          open.stream().forEach(x -> values[x] = pixels.sum(window, x, row, spare));
          open.clear();
        });
  }

  private void revise(Settler settler) {
    pixels.inBands(
        doubts.length,
        (from, to, spare) -> {
          float[] values = Scratch.floats(patch.width());
          BitSet open = new BitSet();
          for (int row = from; row < to; row++) {
            if (!doubts[row].isEmpty()) {
              int y = patch.y() + row % patch.height();
              int index = output.index(patch.x(), y, patch.z() + row / patch.height());
              if (doubts[row].nextClearBit(0) < values.length) {
                output.read(index, values, 0, values.length);
              }
              open.clear();
              open.or(doubts[row]);
              settler.settle(row, open, values, spare);
              doubts[row] = open.isEmpty() ? NO_DOUBTS : (BitSet) open.clone();
              output.write(values, 0.5f, index, values.length);
            }
          }
        });
  }

  /** Transforms the pixels with exponents up to a ceiling, and returns the next ceiling or 0. */
  private int round(int ceiling) {
    Complex sums = transform.take();
    PixelRange range = correlate(sums, ceiling, false);
    Complex magnitudes = sums;
    if (window.usesMagnitude() && (mask.hasBothSigns() || range.hasNegatives())) {
      magnitudes = transform.take();
      correlate(magnitudes, ceiling, true);
    }
    if (range.leftAnyOut()) {
      pixels.findPeaks();
    }
    revise(new Estimate(sums, magnitudes, range, ceiling));
    transform.giveBack(sums);
    if (!magnitudes.equals(sums)) {
      transform.giveBack(magnitudes);
    }
    // Levels lie so far apart that bright pixels are not the cause of their doubts.
    long left =
        window.usesMagnitude() ? Arrays.stream(doubts).mapToLong(BitSet::cardinality).sum() : 0;
    return left > grid.sumsWorthATransform / 2
        ? nextCeiling(Band.exponent(range.largest()) - LEAST_DROP)
        : 0;
  }

  private PixelRange correlate(Complex block, int ceiling, boolean asSizes) {
    PixelRange range = new PixelRange(ceiling, asSizes);
    Region size = grid.size;
    pixels.load(size, block.real, range);
    Region second = size.with(grid.pairing, grid.step.size(grid.pairing), size.size(grid.pairing));
    pixels.load(second, block.imaginary, range);
    transform.correlate(block, asSizes, grid.step.width());
    return range;
  }

  /** Settles the windows that hold only zeros, and finds a ceiling that helps enough others. */
  private int nextCeiling(int highest) {
    pixels.findPeaks();
    revise(
        (row, open, values, spare) -> {
          for (int x = open.nextSetBit(0); x >= 0; x = open.nextSetBit(x + 1)) {
            if (pixels.peak(x, row) == 0) {
              values[x] = 0;
              open.clear(x);
            }
          }
        });
    int[] byPeak = new int[PaddedPixels.NAN + 1];
    for (int row = 0; row < doubts.length; row++) {
      for (int x = doubts[row].nextSetBit(0); x >= 0; x = doubts[row].nextSetBit(x + 1)) {
        byPeak[pixels.peak(x, row)]++;
      }
    }
    for (int ceiling = highest; ceiling > 0; ceiling--) {
      int helped =
          Arrays.stream(byPeak, Math.max(1, ceiling - HELPED_EXPONENTS), ceiling + 1).sum();
      if (byPeak[ceiling] > 0 && helped > grid.sumsWorthATransform) {
        return ceiling;
      }
    }
    return 0;
  }

  /** The sums of one round, with their error. */
  private final class Estimate implements Settler {
    private final Complex sums;
    private final Complex magnitudes;
    private final int ceiling;
    private final boolean holdsAll;
    private final double error;
    private final double errorPerMagnitude;

    /** A smaller magnitude can only be 0. */
    private final double leastProduct;

    Estimate(Complex sums, Complex magnitudes, PixelRange range, int ceiling) {
      this.sums = sums;
      this.magnitudes = magnitudes;
      this.ceiling = ceiling;
      holdsAll = !range.leftAnyOut();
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

    @Override
    public void settle(int row, BitSet open, float[] values, float[] estimates) {
      int y = row % patch.height();
      int z = row / patch.height();
      Region step = grid.step;
      int inBlock = z % step.depth() * grid.size.height() + y % step.height();
      for (int x = 0; x < patch.width(); x += step.width()) {
        boolean isSecond = x > 0 || y >= step.height() || z >= step.depth();
        estimate(
            (isSecond ? sums.imaginary : sums.real)[inBlock],
            (isSecond ? magnitudes.imaginary : magnitudes.real)[inBlock],
            estimates,
            x,
            Math.min(step.width(), patch.width() - x));
      }
      for (int from = open.nextSetBit(0); from >= 0; ) {
        int end = open.nextClearBit(from);
        int to = from;
        while (to < end
            && !Float.isNaN(estimates[to])
            && (holdsAll || pixels.peak(to, row) <= ceiling)) {
          to++;
        }
        System.arraycopy(estimates, from, values, from, to - from);
        open.clear(from, to);
        from = open.nextSetBit(to + 1);
      }
    }

    private void estimate(double[] sumRow, double[] sizeRow, float[] values, int at, int count) {
      for (int i = 0; i < count; i++) {
        double magnitude = Math.abs(sizeRow[i]);
        double most = error + errorPerMagnitude * magnitude;
        values[at + i] =
            magnitude + most < leastProduct ? 0 : window.settle(sumRow[i], magnitude, most);
      }
    }
  }
}
