package gpufilters.engine.host;

/** The roots of unity that a Fourier transform turns its values by. */
final class Roots {
  private Roots() {}

  /** The real and the imaginary part of exp(-2 pi i k / length), for each k below the length. */
  static double[] of(int length) {
    double[] parts = new double[2 * length];
    for (int k = 0; k < length; k++) {
      // Only an angle within an eighth of a turn is accurate enough for the bound of
      // BlockTransform.
      int quarters = (8 * k + length) / (2 * length);
      double angle = Math.PI / 2 * (4 * k - quarters * length) / length;
      double cosine = StrictMath.cos(angle);
      double sine = StrictMath.sin(angle);
      double[] turned = {cosine, -sine, -cosine, sine};
      parts[2 * k] = turned[quarters % 4];
      parts[2 * k + 1] = turned[(quarters + 1) % 4];
    }
    return parts;
  }
}
