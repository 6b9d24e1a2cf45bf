package gpufilters.parity;

import gpufilters.Shape;
import gpufilters.graph.Mask;
import gpufilters.graph.Outside;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.List;

/** Box, rank and mask filters by their definitions, voxel by voxel in double. */
public final class Oracle {
  /** A sum may be off by this share of the sum of its terms' magnitudes. */
  static final double SUM_TOLERANCE = 1e-6;

  private final Volume image;
  private final PixelType type;
  private final Extended pixels;

  /** Only the border's name and value are taken from the outside. */
  public Oracle(Volume image, Outside outside) {
    this.image = image;
    type = image.type();
    pixels = new Extended(image::get, image.bounds(), outside.border(), outside.value());
  }

  public Expected of(Statistic statistic, Window window) {
    List<int[]> offsets = window.offsets();
    boolean ellipsoid = window.shape() == Shape.ELLIPSOID;
    boolean exact = type.isInteger() || statistic != Statistic.MEAN;
    return Expected.within(
        type,
        image.bounds(),
        (x, y, z) -> {
          double[] values = gather(offsets, x, y, z);
          return switch (statistic) {
            case MEAN -> mean(values, ellipsoid);
            case MINIMUM -> extreme(values, -1, ellipsoid);
            case MAXIMUM -> extreme(values, 1, ellipsoid);
            default -> select(values, image.get(x, y, z), statistic.percentile(), ellipsoid);
          };
        },
        (x, y, z) -> exact ? 0 : SUM_TOLERANCE * meanMagnitude(gather(offsets, x, y, z)));
  }

  /** From the distances to the mean. The slack follows the variance and the mean square. */
  Expected variance(Window window) {
    List<int[]> offsets = window.offsets();
    int lost = window.shape() == Shape.ELLIPSOID ? 1 : 0;
    Volume.Field variance =
        (x, y, z) -> {
          double[] values = gather(offsets, x, y, z);
          double mean = Arrays.stream(values).sum() / values.length;
          double spread = Arrays.stream(values).map(v -> (v - mean) * (v - mean)).sum();
          return values.length == lost ? 0 : spread / (values.length - lost);
        };
    return Expected.within(
        lost == 1 ? PixelType.FLOAT32 : type,
        image.bounds(),
        variance,
        (x, y, z) ->
            1e-6 * variance.at(x, y, z)
                + 1e-12
                    * Arrays.stream(gather(offsets, x, y, z)).map(v -> v * v).average().orElse(0));
  }

  private double[] gather(List<int[]> offsets, int x, int y, int z) {
    double[] values = new double[offsets.size()];
    int count = 0;
    for (int[] offset : offsets) {
      if (!pixels.leavesOut(x + offset[0], y + offset[1], z + offset[2])) {
        values[count++] = pixels.at(x + offset[0], y + offset[1], z + offset[2]);
      }
    }
    return Arrays.copyOf(values, count);
  }

  private double mean(double[] values, boolean ellipsoid) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    if (ellipsoid && type.isInteger()) {
      return (double) Math.floorDiv(2 * (long) sum + values.length, 2L * values.length);
    }
    return sum / values.length;
  }

  private static double meanMagnitude(double[] values) {
    return Arrays.stream(values).map(Math::abs).sum() / values.length;
  }

  private static double extreme(double[] values, int sign, boolean ellipsoid) {
    double best = ellipsoid ? values[0] : -sign * (double) Float.MAX_VALUE;
    for (double value : values) {
      if (sign * value > sign * best) {
        best = value;
      }
    }
    return best;
  }

  private static double select(
      double[] values, double centre, double percentile, boolean ellipsoid) {
    if (!ellipsoid && Double.isNaN(centre)) {
      return centre;
    }
    Arrays.sort(values);
    int count = values.length;
    while (!ellipsoid && Double.isNaN(values[count - 1])) {
      count--;
    }
    if (percentile != 50 || count % 2 == 1) {
      return values[(int) Math.min(Math.floor(count * percentile / 100), count - 1)];
    }
    double lower = values[count / 2 - 1];
    double upper = values[count / 2];
    return ellipsoid
        ? 0.5f * ((float) lower + (float) upper)
        : Math.max(lower, Math.min(centre, upper));
  }

  /** Whole weights on whole pixels leave no room for error. */
  public Expected correlation(Mask mask, boolean normalize) {
    double total = 0;
    boolean whole = type.isInteger();
    for (float weight : mask.weights()) {
      total += weight;
      whole &= weight == Math.floor(weight);
    }
    double scale = normalize && total != 0 ? 1 / total : 1;
    boolean exact = whole;
    Volume padded = paddedFor(mask);
    return Expected.within(
        type,
        image.bounds(),
        (x, y, z) -> sumOfProducts(padded, mask, x, y, z, false) * scale,
        (x, y, z) ->
            exact
                ? 0
                : SUM_TOLERANCE * sumOfProducts(padded, mask, x, y, z, true) * Math.abs(scale));
  }

  /** Each pixel's window starts at the pixel's own coordinates. */
  private Volume paddedFor(Mask mask) {
    Region size = mask.bounds();
    Region bounds = image.bounds();
    for (Axis axis : Axis.SPACE) {
      bounds = bounds.withSize(axis, bounds.size(axis) + size.size(axis) - 1);
    }
    return Volume.of(
        PixelType.FLOAT32,
        bounds,
        (x, y, z) -> pixels.at(x - size.width() / 2, y - size.height() / 2, z - size.depth() / 2));
  }

  private static double sumOfProducts(
      Volume padded, Mask mask, int x, int y, int z, boolean magnitudes) {
    int width = mask.size(Axis.X);
    double sum = 0;
    for (int k = 0; k < mask.size(Axis.Z); k++) {
      for (int j = 0; j < mask.size(Axis.Y); j++) {
        for (int i = 0; i < width; i++) {
          float product = mask.weight(i, j, k) * padded.get(x + i, y + j, z + k);
          sum += magnitudes ? Math.abs(product) : product;
        }
      }
    }
    return sum;
  }

  /** The image minus a filter of it. */
  public Expected subtracted(Expected filtered) {
    return new Expected(minus(filtered.highest()), minus(filtered.lowest()));
  }

  private Volume minus(Volume other) {
    return Volume.of(
        type,
        image.bounds(),
        (x, y, z) -> Expected.toType(image.get(x, y, z) - other.get(x, y, z), type));
  }
}
