package gpufilters.engine.opencl;

import gpufilters.Shape;
import gpufilters.engine.Parallel;
import gpufilters.graph.Footprint;
import gpufilters.graph.GaussianLine;
import gpufilters.graph.Mask;
import gpufilters.image.Axis;
import gpufilters.image.Region;

/**
 * The crossovers and shapes that were chosen for speed. Times in the comments are milliseconds for
 * a 4096 x 4096 plane on an NVIDIA H200. All shapes fit 32 KB of local memory, and groups shrink to
 * what the device allows. Devices with few registers get shapes that AMD's and Intel's compilers
 * keep within the budget of GpuCompilersTest.
 */
final class Tuning {
  /** The round trip gains little from 8 lanes to 16. */
  static final int LANES = Math.min(Parallel.THREADS, 16);

  /** Tiles of 1 MB take twice as long end to end; 8 MB gains nothing. */
  private static final int TILE_BYTES = 4 << 20;

  /** Under a small budget, about eight tiles waiting for their turn keep the device busiest. */
  static final long WAITING_BYTES = 12L * TILE_BYTES;

  static final int SHEET_GROUP = 256;
  static final int GAUSSIAN_RUN = 8;
  static final int BALL_RUN = 8;
  static final int CORRELATE_GROUP = 128;
  static final int PATCH_GROUP = 128;
  static final int COLUMNS_GROUP = 128;

  /** Networks for larger windows take over a second to compile, which only large images repay. */
  private static final int QUICKLY_COMPILED_WINDOW = 51;

  /** Enough for sigma 2. */
  private static final int FUSED_TAPS = 10;

  /** The entries of a sorted tile, up to a disc of radius 32. */
  private static final int SMALL_EXTENT = 128 * 128;

  private static final long LARGE_IMAGE = 1 << 23;

  private Tuning() {}

  /** The driver takes its calls one at a time, so tiles that need many are larger and fewer. */
  static long tileBytes(int launches) {
    return (long) TILE_BYTES * (launches > 8 ? 4 : launches > 3 ? 2 : 1);
  }

  /** Room for a tile and its halo, so that most tiles travel in one piece. */
  static int stagingBytes(DeviceLimits limits) {
    return (int) Math.min(TILE_BYTES + TILE_BYTES / 2, limits.largestBuffer());
  }

  /** One kernel for both passes takes 0.10 ms, and two take 0.20. */
  static boolean fusesGaussian(GaussianLine line) {
    return !line.shrinks() && line.taps() <= FUSED_TAPS;
  }

  /** Only three classes, so that a new sigma seldom needs a new program. */
  static int compiledTaps(int taps) {
    return taps <= FUSED_TAPS ? FUSED_TAPS : taps <= 26 ? 26 : 50;
  }

  static Region gaussianTile(boolean alongX, boolean alongY) {
    return Region.ofSize(alongY ? 32 : 64, !alongY ? 32 : alongX ? 48 : 128, 1);
  }

  static int gaussianGroup(boolean fused) {
    return fused ? 128 : 256;
  }

  /**
   * Runs of 16 save a tenth on a 15 x 15 mask, and lose a little on 5 x 5. They spill on Intel's
   * GPUs, and crowd AMD's.
   */
  static int correlateRun(Mask mask, boolean sumsLongs, DeviceLimits limits) {
    if (limits.hasManyRegisters()) {
      return mask.count() > 49 ? 16 : 8;
    }
    return sumsLongs ? 4 : 8;
  }

  /** A 9 x 9 square takes 0.12 ms either way, and a disc of radius 4 takes 0.11. */
  static boolean reducesByNetwork(Footprint window, Region image, DeviceLimits limits) {
    if (window.shape() == Shape.SQUARE) {
      return isWorthNetwork(window, 81, image);
    }
    boolean roomy = window.shape() != Shape.DISC && limits.hasManyRegisters();
    return isWorthNetwork(window, roomy ? 125 : QUICKLY_COMPILED_WINDOW, image);
  }

  static Patch reducingPatch(Footprint window, DeviceLimits limits) {
    return new Patch(window, isCrowded(window, limits) ? 4 : 8, 1);
  }

  /** At least half of a group's work-items must have outputs. */
  static boolean reducesAsDisc(Footprint window, int group) {
    return window.radius(Axis.Z) == 0
        && Math.max(window.radius(Axis.X), window.radius(Axis.Y)) <= group / 4;
  }

  static int discGroup(Footprint window, Region image) {
    int reach = Math.max(window.radius(Axis.X), window.radius(Axis.Y));
    int useful = Math.max(image.width() + 2 * reach, 4 * reach);
    return useful <= 64 ? 64 : useful <= 128 || reach <= 16 ? 128 : 256;
  }

  static int discRun(Element total) {
    return total.bytes() > Integer.BYTES ? 4 : 8;
  }

  /** Columns shorter than a chunk are summed pixel by pixel, and a small disc has many. */
  static int chunk(Footprint window, int reach, Element total, DeviceLimits limits) {
    if (!limits.hasManyRegisters() && total.bytes() > Long.BYTES) {
      return 4;
    }
    return reach < (window.shape() == Shape.SQUARE ? 7 : 24) ? 8 : 16;
  }

  /** From this reach on, reading the totals of chunks repays the pass that makes them. */
  static int chunkedFrom(int chunk) {
    return 3 * chunk;
  }

  /**
   * A disc of radius 5 takes 0.5 ms, half of what sorted tiles need. Beyond, compiling takes many
   * seconds.
   */
  static boolean selectsByNetwork(
      Footprint window, Element pixel, Region image, DeviceLimits limits) {
    boolean spills =
        isCrowded(window, limits) || (!limits.hasManyRegisters() && pixel == Element.FLOAT);
    return isWorthNetwork(window, spills ? QUICKLY_COMPILED_WINDOW : 125, image);
  }

  /** Neighbours share less of a 3D window, so its patches hold more values. */
  private static boolean isCrowded(Footprint window, DeviceLimits limits) {
    return !limits.hasManyRegisters() && window.radius(Axis.Z) > 0;
  }

  private static boolean isWorthNetwork(Footprint window, int largest, Region image) {
    return window.count() <= (image.voxels() >= LARGE_IMAGE ? largest : QUICKLY_COMPILED_WINDOW);
  }

  /** Larger patches gain up to a fifth, but compile slowly, and lose where NaN is skipped. */
  static Patch selectingPatch(Footprint window, boolean skipsNan, DeviceLimits limits) {
    int largest = skipsNan || isCrowded(window, limits) ? 25 : QUICKLY_COMPILED_WINDOW;
    return new Patch(window, window.count() <= largest ? 8 : 4, 2);
  }

  /** Larger tiles sort fewer pixels twice; smaller ones have shorter buckets to walk. */
  static Region sortedTile(Columns window, Region target) {
    boolean flat = window.radius(Axis.Z) == 0;
    int x = side(window.radius(Axis.X), flat ? 64 : 32);
    int y = side(window.radius(Axis.Y), flat ? 64 : 32);
    int z = flat ? 1 : Math.max(4, Integer.highestOneBit(window.radius(Axis.Z)) / 2);
    return Region.ofSize(
        Math.min(x, target.width()), Math.min(y, target.height()), Math.min(z, target.depth()));
  }

  private static int side(int radius, int least) {
    return Math.max(least, Math.min(2 * Integer.highestOneBit(3 * radius / 2), 512));
  }

  /**
   * Long runs are cheaper, as each starts by counting a whole window. But no slice is shorter than
   * one work-item's run, so for the largest windows it is cut to some ten million instructions.
   */
  static int slideRun(Columns window, double workPerOutput) {
    int wanted = Math.max(32, Math.min(4 * Integer.highestOneBit(window.radius(Axis.Y)), 256));
    return (int) Math.max(1, Math.min(wanted, 1e7 / workPerOutput));
  }

  /** Words of bucket counts for each work-item. Fewer leave more room for the cache. */
  static int countWords(int entries) {
    return entries <= SMALL_EXTENT ? 31 : 63;
  }

  static int countGroup(int entries) {
    return entries <= SMALL_EXTENT ? 256 : 1024;
  }

  /** Gathering sorts the tiles for a disc of radius 7 in 0.14 ms against 0.38. */
  static int gathered(int entries, Element position) {
    return entries <= SMALL_EXTENT ? DeviceLimits.LEAST_LOCAL_MEMORY / 2 / position.bytes() : 1;
  }

  /**
   * What fits beside the gathered bytes. An odd number for each work-item avoids bank conflicts.
   */
  static int countBins(Element pixel, int gatheredBytes, int group) {
    int words = (DeviceLimits.LEAST_LOCAL_MEMORY - gatheredBytes) / Integer.BYTES - 1;
    return (Math.min(pixel.maxLevel() / group + 1, words / group - 2) | 1) * group;
  }

  static int samples(int entries) {
    return entries <= 8192 ? 512 : entries <= 32768 ? 1024 : 2048;
  }

  /** With large groups, few tiles are under way, and they stay in the cache: 1.0 against 1.8 ms. */
  static int sortGroup(int samples) {
    return Math.min(samples, 1024);
  }
}
