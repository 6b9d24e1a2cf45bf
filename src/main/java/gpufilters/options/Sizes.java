package gpufilters.options;

import gpufilters.FilterException;
import gpufilters.image.Axis;
import gpufilters.syntax.Limits;

/** A single filter's lengths in pixels. */
public final class Sizes {
  private final Options options;
  private final double[] voxelSize;

  /** The voxel's size on x, y and the third axis is null without {@code scaled}. */
  public Sizes(Options options, double[] voxelSize) {
    this.options = options;
    this.voxelSize = voxelSize;
  }

  /** On x, y and z. A key that the filter lacks, or was not given, follows x on y and is 0 on z. */
  public double[] sigmas(Key<Double> x, Key<Double> z) {
    Key<Double> y = options.has(Keys.SIGMA_Y) ? Keys.SIGMA_Y : x;
    return new double[] {sigma(x, Axis.X), sigma(y, Axis.Y), options.has(z) ? sigma(z, Axis.Z) : 0};
  }

  double sigma(Key<Double> key, Axis axis) {
    double sigma = pixels(key, axis);
    Limits.checkLength(key.name(), sigma, Limits.SIGMA, "");
    return sigma;
  }

  /** A default is in pixels even under {@code scaled}: it knows nothing of the image's unit. */
  public double pixels(Key<Double> key, Axis axis) {
    double size = options.get(key) == null ? 0 : options.get(key);
    if (!options.has(Keys.SCALED) || !options.has(key) || size == 0) {
      return size;
    }
    return size / step(axis, "reads " + key + " in");
  }

  /** 1 without {@code scaled}. */
  public double pixelsPerUnit(Axis axis) {
    return options.has(Keys.SCALED) ? 1 / step(axis, "takes derivatives in") : 1;
  }

  private double step(Axis axis, String use) {
    double step = voxelSize[axis.ordinal()];
    if (!(step > 0 && Double.isFinite(step))) {
      throw new FilterException(
          "scaled "
              + use
              + " the image's unit, but the image is not calibrated on that axis, or unevenly, or in a unit that cannot be converted to that of x. Set its "
              + (axis == Axis.Z ? "voxel depth or frame interval" : "pixel size")
              + " (in ImageJ: Image > Properties), or leave out scaled.");
    }
    return step;
  }
}
