package gpufilters.filter;

import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;

/** The filters that take several steps of an engine. Sizes are in pixels and already checked. */
public final class Operations {
  private static final double UNSHARP_ACCURACY = 0.01;

  private Operations() {}

  /** Changes nothing: the round trip through an engine. */
  public static Operation identity(PixelType type) {
    return new Conversion(type, false);
  }

  public static Operation toFloat(PixelType type) {
    return new Conversion(type, true);
  }

  /** The second must have been made for the first's result type. */
  public static Operation then(Operation first, Operation second) {
    return Sequence.of(first, second);
  }

  /**
   * ImageJ's Gaussian Blur in 2D or 3D. Planes are rounded to their type before the z pass, and on
   * the colours of an RGB image that pass truncates.
   *
   * @param sigmas for x, y and z; 0 skips an axis
   */
  public static Operation gaussian(PixelType type, Outside outside, double[] sigmas, boolean rgb) {
    double accuracy = type == PixelType.UINT8 ? 0.002 : 0.0002;
    Operation planes = blur(type, outside, sigmas[0], sigmas[1], accuracy);
    if (sigmas[2] == 0) {
      return planes;
    }
    Operation depth =
        new Blur(type, outside, rgb, new GaussianLine(Axis.Z, sigmas[2], accuracy, outside));
    return sigmas[0] == 0 && sigmas[1] == 0 ? depth : then(planes, depth);
  }

  /** The first blur minus the second, both of the input as 32-bit pixels. */
  public static Operation differenceOfGaussians(
      PixelType type, Outside outside, double[] firstSigmas, double[] secondSigmas) {
    Operation first = gaussian(PixelType.FLOAT32, outside, firstSigmas, false);
    Operation second = gaussian(PixelType.FLOAT32, outside, secondSigmas, false);
    return then(toFloat(type), difference(first, second));
  }

  /** ImageJ's Unsharp Mask. */
  public static Operation unsharp(
      PixelType type, Outside outside, double sigmaX, double sigmaY, float weight) {
    Operation blurred = blur(PixelType.FLOAT32, outside, sigmaX, sigmaY, UNSHARP_ACCURACY);
    Fork.Join sharpen =
        new Fork.Join() {
          @Override
          public <B> B apply(Kernels<B> kernels, B first, B second, Region target) {
            return kernels.sharpen(first, second, weight, type, target);
          }
        };
    return then(toFloat(type), new Fork(identity(PixelType.FLOAT32), blurred, type, sharpen));
  }

  /** The input minus a filter of it that keeps the type. */
  public static Operation subtractFromInput(Operation filter) {
    return difference(identity(filter.resultType()), filter);
  }

  private static Operation difference(Operation first, Operation second) {
    return new Fork(first, second, first.resultType(), Kernels::subtract);
  }

  private static Blur blur(
      PixelType type, Outside outside, double sigmaX, double sigmaY, double accuracy) {
    GaussianLine x = sigmaX > 0 ? new GaussianLine(Axis.X, sigmaX, accuracy, outside) : null;
    GaussianLine y = sigmaY > 0 ? new GaussianLine(Axis.Y, sigmaY, accuracy, outside) : null;
    return new Blur(type, outside, false, x, y);
  }
}
