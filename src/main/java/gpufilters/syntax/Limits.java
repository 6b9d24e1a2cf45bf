package gpufilters.syntax;

import gpufilters.FilterException;
import java.util.Locale;

/** The largest sizes that are accepted. Anything beyond is refused before any work. */
public final class Limits {
  public static final int SIGMA = 10_000;

  /** For any radius; only a square box, minimum or maximum reaches it on every axis. */
  public static final int RADIUS = 10_000;

  /** For 2D discs, ellipsoids, medians and percentiles. */
  public static final int PLANE_RADIUS = 1_000;

  public static final int BALL_RADIUS = 2_000;

  /** For the bounding box of 3D ellipsoids, medians and percentiles. */
  public static final int WINDOW_VOXELS = 8_000_000;

  public static final int MASK_SIDE = 1023;
  public static final int MASK_WEIGHTS = 4_000_000;

  /** Enough for the largest 2D mask as NumPy saves it, at 26 characters a weight. */
  public static final int MASK_TEXT_MEGABYTES = 32;

  public static final int STEPS = 64;

  private Limits() {}

  /** Refuses a mask of this size if it is empty or too large. */
  public static void checkMask(long width, long height, long depth) {
    if (width == 0 || height == 0 || depth == 0) {
      throw new FilterException("The mask is empty. Give it at least one weight.");
    }
    if (Math.max(width, Math.max(height, depth)) > MASK_SIDE
        || width * height * depth > MASK_WEIGHTS) {
      throw maskTooLarge(width + " x " + height + (depth > 1 ? " x " + depth : "") + " weights");
    }
  }

  static void checkMaskText(long bytes) {
    if (bytes > (long) MASK_TEXT_MEGABYTES << 20) {
      throw maskTooLarge("over " + MASK_TEXT_MEGABYTES + " MB of text");
    }
  }

  static FilterException maskTooLarge(String size) {
    return new FilterException(
        "The mask has "
            + size
            + ". The limit is "
            + MASK_SIDE
            + " a side and "
            + grouped(MASK_WEIGHTS)
            + " weights: use a smaller mask.");
  }

  public static void checkSteps(int count) {
    if (count > STEPS) {
      throw new FilterException(
          "The chain has more than the limit of " + STEPS + " steps. Split it in two.");
    }
  }

  public static void checkLength(String key, double pixels, int limit, String scope) {
    if (pixels > limit) {
      throw new FilterException(
          key
              + " is "
              + Numbers.format(pixels)
              + " pixels, above the limit of "
              + grouped(limit)
              + scope
              + ". Use a smaller one, or shrink the image first.");
    }
  }

  public static void checkWindow(double[] radii) {
    double voxels = 1;
    for (double radius : radii) {
      voxels *= 2 * Math.floor(radius) + 1;
    }
    if (voxels > WINDOW_VOXELS) {
      throw new FilterException(
          "The radii span "
              + grouped((long) voxels)
              + " voxels, above the limit of "
              + grouped(WINDOW_VOXELS)
              + " for this 3D window. Use smaller radii, or shrink the image first.");
    }
  }

  private static String grouped(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }
}
