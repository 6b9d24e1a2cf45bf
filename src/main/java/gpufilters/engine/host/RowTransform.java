package gpufilters.engine.host;

/**
 * A Fourier transform across rows of complex numbers, in place and for many columns at once. The
 * length is a product of twos and threes. Frequencies stay in a scrambled order, which a product of
 * two spectra does not mind.
 */
final class RowTransform {
  private static final double SINE_OF_60 = Math.sqrt(3) / 2;

  /** Stands in for a cosine of 0, which has no tangent. */
  private static final double TINY = 0x1p-100;

  private final int length;

  // Java 21 does not vectorise a loop that multiplies one value by two scalars. So a root is its
  // cosine times 1 + i tangent.
  private final double[] cosines;
  private final double[] tangents;

  RowTransform(int length) {
    this.length = length;
    double[] roots = Roots.of(length);
    cosines = new double[length];
    tangents = new double[length];
    for (int k = 0; k < length; k++) {
      cosines[k] = roots[2 * k] == 0 ? TINY : roots[2 * k];
      tangents[k] = roots[2 * k + 1] / cosines[k];
    }
  }

  /** Transforms some columns of the rows first, first + stride and so on. */
  void forwards(double[][] real, double[][] imaginary, int first, int stride, int from, int to) {
    new Columns(real, imaginary, stride, from, to).split(first, length);
  }

  /** Undoes {@link #forwards}, but for a factor of the length. */
  void backwards(double[][] real, double[][] imaginary, int first, int stride, int from, int to) {
    // With its two parts swapped, a number turns the other way.
    Columns swapped = new Columns(/* real= */ imaginary, /* imaginary= */ real, stride, from, to);
    swapped.join(first, length);
  }

  /** Both directions finish one part before the next, so that small parts stay in the cache. */
  private final class Columns {
    private final double[][] re;
    private final double[][] im;
    private final int stride;
    private final int from;
    private final int to;

    Columns(double[][] real, double[][] imaginary, int stride, int from, int to) {
      re = real;
      im = imaginary;
      this.stride = stride;
      this.from = from;
      this.to = to;
    }

    void split(int first, int count) {
      int radix = count % 2 == 0 ? 2 : 3;
      int part = count / radix;
      int gap = part * stride;
      for (int i = 0; i < part; i++) {
        int a = first + i * stride;
        int b = a + gap;
        int k = i * (length / count);
        if (radix == 2) {
          splitTwo(re[a], im[a], re[b], im[b], cosines[k], tangents[k], from, to);
        } else {
          mixThree(a, gap);
          turn(b, k);
          turn(b + gap, 2 * k);
        }
      }
      for (int i = 0; i < radix && part > 1; i++) {
        split(first + i * gap, part);
      }
    }

    void join(int first, int count) {
      int radix = count % 2 == 0 ? 2 : 3;
      int part = count / radix;
      int gap = part * stride;
      for (int i = 0; i < radix && part > 1; i++) {
        join(first + i * gap, part);
      }
      for (int i = 0; i < part; i++) {
        int a = first + i * stride;
        int b = a + gap;
        int k = i * (length / count);
        if (radix == 2) {
          joinTwo(re[a], im[a], re[b], im[b], cosines[k], tangents[k], from, to);
        } else {
          turn(b, k);
          turn(b + gap, 2 * k);
          mixThree(a, gap);
        }
      }
    }

    /** The transform of three rows, in loops short enough to vectorise. */
    private void mixThree(int a, int gap) {
      int b = a + gap;
      int c = b + gap;
      addThree(re[a], re[b], re[c], from, to);
      addThree(im[a], im[b], im[c], from, to);
      addCrosswise(re[b], im[b], re[c], im[c], from, to);
    }

    private void turn(int row, int k) {
      if (k > 0) {
        rotate(re[row], im[row], cosines[k], tangents[k], from, to);
      }
    }
  }

  private static void splitTwo(
      double[] ar,
      double[] ai,
      double[] br,
      double[] bi,
      double cos,
      double tan,
      int from,
      int to) {
    for (int i = from; i < to; i++) {
      double p = ar[i];
      double q = ai[i];
      double x = br[i];
      double y = bi[i];
      ar[i] = p + x;
      ai[i] = q + y;
      double u = p - x;
      double v = q - y;
      br[i] = cos * (u - v * tan);
      bi[i] = cos * (v + u * tan);
    }
  }

  private static void joinTwo(
      double[] ar,
      double[] ai,
      double[] br,
      double[] bi,
      double cos,
      double tan,
      int from,
      int to) {
    for (int i = from; i < to; i++) {
      double p = ar[i];
      double q = ai[i];
      double x = br[i];
      double y = bi[i];
      double u = cos * (x - y * tan);
      double v = cos * (y + x * tan);
      ar[i] = p + u;
      ai[i] = q + v;
      br[i] = p - u;
      bi[i] = q - v;
    }
  }

  private static void addThree(double[] a, double[] b, double[] c, int from, int to) {
    for (int i = from; i < to; i++) {
      double x = a[i];
      double y = b[i];
      double z = c[i];
      double sum = y + z;
      a[i] = x + sum;
      b[i] = x - 0.5 * sum;
      c[i] = (y - z) * SINE_OF_60;
    }
  }

  /** Makes a - ib and a + ib. */
  private static void addCrosswise(
      double[] ar, double[] ai, double[] br, double[] bi, int from, int to) {
    for (int i = from; i < to; i++) {
      double p = ar[i];
      double q = ai[i];
      double x = br[i];
      double y = bi[i];
      ar[i] = p + y;
      ai[i] = q - x;
      br[i] = p - y;
      bi[i] = q + x;
    }
  }

  private static void rotate(double[] re, double[] im, double cos, double tan, int from, int to) {
    for (int i = from; i < to; i++) {
      double x = re[i];
      double y = im[i];
      re[i] = cos * (x - y * tan);
      im[i] = cos * (y + x * tan);
    }
  }
}
