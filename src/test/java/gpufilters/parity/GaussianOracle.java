package gpufilters.parity;

import gpufilters.graph.Outside;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import ij.plugin.filter.GaussianBlur;
import java.util.DoubleSummaryStatistics;

/** Gaussian filters under any border: ImageJ's weights at full width, summed in double. */
public final class GaussianOracle {
  private static final double SHARE_OF_RANGE = 3e-4;
  private static final double FINE = 0.0002;

  private final Volume image;
  private final Region bounds;
  private final Outside outside;
  private final double tolerance;

  public GaussianOracle(Volume image, Outside outside) {
    this.image = image;
    this.outside = outside;
    bounds = image.bounds();
    DoubleSummaryStatistics finite = new DoubleSummaryStatistics();
    for (float value : image.values()) {
      if (Float.isFinite(value)) {
        finite.accept(value);
      }
    }
    if (outside.isEmpty() || finite.getCount() == 0) {
      finite.accept(outside.value());
    }
    // An image of one value has no range, but its float sums still round.
    double magnitude = Math.max(finite.getMax(), -finite.getMin());
    tolerance =
        Math.max(
            SHARE_OF_RANGE * (finite.getMax() - finite.getMin()), Oracle.SUM_TOLERANCE * magnitude);
  }

  public Expected blur(double[] sigmas) {
    PixelType type = image.type();
    double accuracy = type == PixelType.UINT8 ? 0.002 : FINE;
    return expect(type, blurred(type, sigmas, accuracy), tolerance);
  }

  public Expected difference(double[] firstSigmas, double[] secondSigmas) {
    Volume.Field first = blurred(PixelType.FLOAT32, firstSigmas, FINE);
    Volume.Field second = blurred(PixelType.FLOAT32, secondSigmas, FINE);
    return expect(
        PixelType.FLOAT32, (x, y, z) -> first.at(x, y, z) - second.at(x, y, z), 2 * tolerance);
  }

  public Expected unsharp(double sigma, float weight) {
    Volume.Field blurred = blurred(PixelType.FLOAT32, new double[] {sigma, sigma, 0}, 0.01);
    return expect(
        image.type(),
        (x, y, z) -> (image.get(x, y, z) - weight * blurred.at(x, y, z)) / (1 - weight),
        tolerance / (1 - weight));
  }

  private Expected expect(PixelType type, Volume.Field values, double slack) {
    return Expected.within(
        type, bounds, values, (x, y, z) -> type.isInteger() ? Math.max(1, slack) : slack);
  }

  private Volume.Field blurred(PixelType type, double[] sigmas, double accuracy) {
    Volume.Field rows = pass(image::get, 1, 0, 0, sigmas[0], accuracy);
    Volume.Field planes = pass(rows, 0, 1, 0, sigmas[1], accuracy);
    if (sigmas[2] == 0) {
      return planes;
    }
    Volume.Field rounded = (x, y, z) -> Expected.toType(planes.at(x, y, z), type);
    return pass(rounded, 0, 0, 1, sigmas[2], accuracy);
  }

  private Volume.Field pass(
      Volume.Field input, int dx, int dy, int dz, double sigma, double accuracy) {
    if (sigma == 0) {
      return input;
    }
    float[] weights = new GaussianBlur().makeGaussianKernel(sigma, accuracy, Integer.MAX_VALUE)[0];
    Extended line = new Extended(input, bounds, outside.border(), outside.value());
    double[][][] sums = new double[bounds.depth()][bounds.height()][bounds.width()];
    for (int z = 0; z < bounds.depth(); z++) {
      for (int y = 0; y < bounds.height(); y++) {
        for (int x = 0; x < bounds.width(); x++) {
          for (int k = 1 - weights.length; k < weights.length; k++) {
            sums[z][y][x] += weights[Math.abs(k)] * line.at(x + k * dx, y + k * dy, z + k * dz);
          }
        }
      }
    }
    return (x, y, z) -> sums[z][y][x];
  }
}
