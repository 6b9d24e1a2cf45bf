package gpufilters.storage;

import gpufilters.FilterException;
import java.util.Locale;
import net.imglib2.Interval;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.view.Views;

/** The meaning of an ImgLib2 image's dimensions, and the views between it and ImageJ's order. */
final class AxisOrder {
  private static final String STANDARD = "XYCZT";

  private final String axes;

  /** The image's axes, then those it lacks. */
  private final String padded;

  AxisOrder(String letters, int dimensions) {
    axes = String.valueOf(letters).toUpperCase(Locale.ROOT);
    StringBuilder all = new StringBuilder(axes);
    STANDARD.chars().filter(axis -> axes.indexOf(axis) < 0).forEach(all::appendCodePoint);
    padded = all.toString();
    if (axes.length() != dimensions
        || padded.length() != STANDARD.length()
        || !(axes.contains("X") && axes.contains("Y"))) {
      throw new FilterException(
          "The axes \""
              + letters
              + "\" do not describe this image of "
              + dimensions
              + " dimensions. Give one of X, Y, C, Z and T for each, X and Y among them.");
    }
  }

  /** One value per dimension of the image; 0 for an axis it lacks. */
  double valueOn(char axis, double[] values) {
    return axes.indexOf(axis) < 0 ? 0 : values[axes.indexOf(axis)];
  }

  /** A view with the axes XYCZT that starts at the origin. */
  <T> RandomAccessibleInterval<T> toStandard(RandomAccessibleInterval<T> image) {
    RandomAccessibleInterval<T> view = Views.zeroMin(image);
    while (view.numDimensions() < STANDARD.length()) {
      view = Views.addDimension(view, 0, 0);
    }
    return reordered(view, padded, STANDARD);
  }

  /** The axes of the image, in ImageJ's order. */
  String sorted() {
    return STANDARD.replaceAll("[^" + axes + "]", "");
  }

  /** A view of an image with the {@link #sorted} axes that lies where the original does. */
  <T> RandomAccessibleInterval<T> fromSorted(RandomAccessibleInterval<T> image, Interval original) {
    RandomAccessibleInterval<T> view = reordered(image, sorted(), axes);
    return Views.isZeroMin(original) ? view : Views.translate(view, original.minAsLongArray());
  }

  long[] sortedDimensions(Interval image) {
    return sorted().chars().mapToLong(axis -> image.dimension(axes.indexOf(axis))).toArray();
  }

  private static <T> RandomAccessibleInterval<T> reordered(
      RandomAccessibleInterval<T> image, String from, String to) {
    RandomAccessibleInterval<T> view = image;
    StringBuilder order = new StringBuilder(from);
    for (int d = 0; d < to.length(); d++) {
      int found = order.indexOf(to.substring(d, d + 1));
      if (found != d) {
        view = Views.permute(view, d, found);
        order.setCharAt(found, order.charAt(d));
        order.setCharAt(d, to.charAt(d));
      }
    }
    return view;
  }
}
