package gpufilters.options;

import gpufilters.FilterException;
import gpufilters.filter.Footprint;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.stream.Collectors;

/** A single filter's sigmas or radii in pixels, on x, y and z. */
final class Sizes {
  private static final Parameter[] RADII = {Keys.RADIUS, Keys.RADIUS_Y, Keys.RADIUS_Z};

  /** 0.3 / 0.1 falls just short of 3, which would give a smaller window than radius 3. */
  private static final MathContext SCALED_RADIUS_DIGITS = new MathContext(12);

  private final Options step;
  private final double[] voxelSize;

  /** The voxel's size on x, y and the third axis is null where it is unknown. */
  Sizes(Options step, double[] voxelSize) {
    this.step = step;
    this.voxelSize = voxelSize;
  }

  /** Holds the sizes to the limits. */
  void check() {
    if (step.kind().hasWindow()) {
      radii();
      return;
    }
    for (Parameter parameter : step.kind().ownParameters()) {
      if (parameter.isLength()) {
        sigma(parameter, 0);
      }
    }
  }

  /** A key that the filter lacks, or that was not given, follows x on y and is 0 on z. */
  double[] sigmas(Parameter x, Parameter y, Parameter z) {
    return new double[] {sigma(x, 0), sigma(step.has(y) ? y : x, 1), step.has(z) ? sigma(z, 2) : 0};
  }

  private double sigma(Parameter key, int axis) {
    double sigma = pixels(key, axis);
    Limits.checkLength(key, sigma, Limits.SIGMA, "");
    return sigma;
  }

  Footprint window() {
    double[] radii = radii();
    if (step.isSquare()) {
      return Footprint.square((int) radii[0], (int) radii[1], (int) radii[2]);
    }
    return step.isEllipsoid()
        ? Footprint.ellipsoid(radii[0], radii[1], radii[2])
        : Footprint.disc(radii[0], radii[1]);
  }

  /** What the Info line says of radii that were rounded; otherwise empty. */
  String roundingNote() {
    if (!step.kind().hasWindow() || !step.has(Keys.SCALED) || !step.isSquare()) {
      return "";
    }
    return Arrays.stream(radii())
        .limit(step.is3D() ? 3 : 2)
        .mapToObj(Numbers::format)
        .collect(Collectors.joining(" x ", "radii rounded to ", " pixels"));
  }

  private double[] radii() {
    FilterKind kind = step.kind();
    boolean ranks = kind == FilterKind.MEDIAN || kind == FilterKind.PERCENTILE;
    boolean separable = step.isSquare() && !ranks;
    boolean is3D = step.is3D();
    double[] radii = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      Parameter key = axis == 1 && !step.has(Keys.RADIUS_Y) ? Keys.RADIUS : RADII[axis];
      double radius = pixels(key, axis);
      if (step.has(Keys.SCALED) && Double.isFinite(radius)) {
        radius = BigDecimal.valueOf(radius).round(SCALED_RADIUS_DIGITS).doubleValue();
        radius = step.isSquare() ? Math.floor(radius + 0.5) : radius;
      }
      if (separable || is3D) {
        Limits.checkLength(key, radius, Limits.RADIUS, "");
      } else {
        Limits.checkLength(key, radius, Limits.PLANE_RADIUS, " for this window");
      }
      if (step.isSquare() && radius != Math.rint(radius)) {
        throw new FilterException(
            "A square takes whole radii, but "
                + key
                + " is "
                + Numbers.format(radius)
                + ". Round it, or use shape=disc.");
      }
      radii[axis] = radius;
    }
    if (is3D && !separable) {
      Limits.checkWindow(radii);
    }
    return radii;
  }

  /** A default is in pixels even under {@code scaled}: it knows nothing of the image's unit. */
  private double pixels(Parameter key, int axis) {
    double size = step.number(key);
    if (!step.has(Keys.SCALED) || !step.has(key) || size == 0) {
      return size;
    }
    if (voxelSize == null || !(voxelSize[axis] > 0 && Double.isFinite(voxelSize[axis]))) {
      throw new FilterException(
          "scaled reads "
              + key
              + " in the image's unit, but the image is not calibrated on that axis, or unevenly, or in a unit that cannot be converted to that of x. Set its "
              + (axis == 2 ? "voxel depth or frame interval" : "pixel size")
              + " (in ImageJ: Image > Properties), or leave out scaled.");
    }
    return size / voxelSize[axis];
  }
}
