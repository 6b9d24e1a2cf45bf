package gpufilters.engine.opencl;

import gpufilters.Shape;
import gpufilters.engine.Parallel;
import gpufilters.filter.Footprint;
import gpufilters.filter.GaussianLine;
import gpufilters.filter.Mask;
import gpufilters.image.Axis;
import gpufilters.image.Region;

/** Every crossover and shape that was chosen for speed. None of them changes a pixel's bounds. */
final class Tuning {
  static int LANES = Math.min(Parallel.THREADS, t("lanes", 16));
  static int TILE_BYTES = t("tile", 4096) << 10;
  static int SHEET_GROUP = 256;
  static int GAUSSIAN_GROUP = 256;
  static int GAUSSIAN_WIDTH = 32;
  static int GAUSSIAN_HEIGHT = 64;
  static int GAUSSIAN_RUN = 8;
  static int CORRELATE_GROUP = 256;
  static int PATCH_GROUP = 128;
  static int COLUMNS_GROUP = 128;
  static int SORT_GROUP = 256;

  private Tuning() {}

  static int t(String name, int usual) {
    return Integer.getInteger("t." + name, usual);
  }

  static int stagingBytes(Limits limits) {
    return (int) Math.min(t("staging", 4608) << 10, limits.largestBuffer());
  }

  static boolean fusesGaussian(GaussianLine line) {
    return !line.shrinks() && line.taps() <= t("fuse", 13);
  }

  static int compiledTaps(int taps) {
    return taps <= 13 ? Math.max(4, (taps + 1) / 3 * 3 + 1) : taps <= 22 ? 22 : 37;
  }

  static int correlateRun(Mask mask) {
    return t("crun", mask.count() > 49 ? 16 : 8);
  }

  static boolean reducesByNetwork(Footprint window) {
    return window.count() <= t("rnet", window.shape() == Shape.SQUARE ? 81 : 125);
  }

  static Patch reducingPatch(Footprint window) {
    return new Patch(window, t("rpatch", 8), t("rwide", 1));
  }

  static int chunk(int reach) {
    return t("chunk", reach < 24 ? 8 : 16);
  }

  static int chunkedFrom(int chunk) {
    return t("chunked", 3) * chunk;
  }

  static boolean selectsByNetwork(Footprint window) {
    return window.count() <= t("snet", 125);
  }

  static Patch selectingPatch(Footprint window) {
    return new Patch(window, t("spatch", window.count() <= 51 ? 8 : 4), t("swide", 2));
  }

  static Region sortedTile(Columns window, Region target) {
    boolean flat = window.radius(Axis.Z) == 0;
    int x = t("tx", side(window.radius(Axis.X), flat ? 64 : 32));
    int y = t("ty", side(window.radius(Axis.Y), flat ? 64 : 32));
    int z = flat ? 1 : t("tz", side(window.radius(Axis.Z), 8));
    return Region.ofSize(
        Math.min(x, target.width()), Math.min(y, target.height()), Math.min(z, target.depth()));
  }

  private static int side(int radius, int least) {
    return Math.max(least, Math.min(2 * Integer.highestOneBit(radius), 512));
  }

  static int slideRun(Columns window) {
    return t("run", window.radius(Axis.Y) < 16 ? 32 : 64);
  }

  static int samples(int entries) {
    return t("samples", entries <= 8192 ? 512 : entries <= 32768 ? 1024 : 2048);
  }

  static int buckets(int entries) {
    return t("buckets", entries <= 32768 ? 63 : 120);
  }
}
