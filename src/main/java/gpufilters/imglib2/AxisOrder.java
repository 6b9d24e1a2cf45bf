package gpufilters.imglib2;

import gpufilters.FilterException;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import net.imglib2.Interval;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.view.Views;

/**
 * The meaning of an ImgLib2 image's dimensions. Its planar order has x and y first, and the other
 * dimensions as they come.
 */
final class AxisOrder {
  /** An axis that ImageJ lacks. Like channels, its planes are filtered apart. */
  static final char OTHER = '?';

  /** Borders fold coordinates over twice an axis, in 32 bits. */
  private static final int LONGEST_AXIS = 1_000_000_000;

  private final String letters;

  /** The image's dimension at each place of the planar order. */
  private final int[] planar;

  private final long[] size;

  /** What each place of the planar order stands for. */
  private final Axis[] axes;

  /** Channels count up through C first, and then through the axes that ImageJ lacks. */
  private final long[] channelsPerStep;

  /** The letters are X, Y, C, Z, T and {@link #OTHER}, one for each dimension. */
  AxisOrder(String letters, Interval image) {
    this.letters = letters;
    IntStream others =
        IntStream.range(0, letters.length()).filter(d -> "XY".indexOf(letters.charAt(d)) < 0);
    planar =
        IntStream.concat(IntStream.of(letters.indexOf('X'), letters.indexOf('Y')), others)
            .toArray();
    size = toPlanar(image.dimensionsAsLongArray());
    if (Arrays.stream(size).anyMatch(length -> length < 1 || length > LONGEST_AXIS)
        || length("C" + OTHER) > LONGEST_AXIS) {
      throw new FilterException(
          "The image is empty, or over 10^9 pixels long on an axis. Take another interval.");
    }
    axes = new Axis[size.length];
    channelsPerStep = new long[size.length];
    long channels = (long) length("C");
    for (int i = 0; i < size.length; i++) {
      char letter = letters.charAt(planar[i]);
      axes[i] = letter == OTHER ? Axis.C : Axis.valueOf(String.valueOf(letter));
      channelsPerStep[i] = letter == OTHER ? channels : 1;
      channels *= letter == OTHER ? size[i] : 1;
    }
  }

  /** Checks the axes that a caller names, and returns them in capitals. */
  static String checked(String axes, int dimensions) {
    if (axes == null) {
      throw new FilterException(
          "Only a Dataset or an ImgPlus has axes of its own. Name this image's "
              + dimensions
              + " axes in ImgLib2's order, such as \"XYZ\" for a NumPy array of (z, y, x).");
    }
    String letters = axes.toUpperCase(Locale.ROOT);
    if (!letters.matches("[XYCZT]{" + dimensions + "}") || !isComplete(letters)) {
      throw new FilterException(
          "The axes \""
              + axes
              + "\" do not describe this image of "
              + dimensions
              + " dimensions. Give one of X, Y, C, Z and T for each, X and Y among them.");
    }
    return letters;
  }

  /** Whether X and Y are there, and no axis is there twice. */
  static boolean isComplete(String letters) {
    return letters.contains("X") && letters.contains("Y") && !letters.matches(".*(\\w).*\\1.*");
  }

  /** The image's dimension for an axis, or -1. */
  int dimensionOf(char axis) {
    return letters.indexOf(axis);
  }

  /** The product of the lengths of these axes, which is 1 if the image has none of them. */
  double length(String axes) {
    double product = 1;
    for (int i = 0; i < size.length; i++) {
      product *= axes.indexOf(letters.charAt(planar[i])) < 0 ? 1 : size[i];
    }
    return product;
  }

  /** The way back from {@link #startOf}: one pixel. */
  Region pixelAt(long[] position) {
    Region pixel = Region.PIXEL;
    for (int i = 0; i < size.length; i++) {
      pixel =
          pixel.with(axes[i], pixel.start(axes[i]) + (int) (position[i] * channelsPerStep[i]), 1);
    }
    return pixel;
  }

  /** The size of a box that has all channels or one, in planar order. */
  long[] planarSize(Region box) {
    long[] lengths = new long[size.length];
    Arrays.setAll(lengths, i -> Math.min(size[i], box.size(axes[i])));
    return lengths;
  }

  /** Axes that ImageJ lacks count as further channels. */
  Region bounds() {
    return Region.ofSize(
        (int) length("X"),
        (int) length("Y"),
        (int) length("Z"),
        (int) length("C" + OTHER),
        (int) length("T"));
  }

  /** Where a region starts, in planar order. */
  long[] startOf(Region region) {
    long[] start = new long[size.length];
    Arrays.setAll(start, i -> region.start(axes[i]) / channelsPerStep[i] % size[i]);
    return start;
  }

  /** Reorders one value for each of the image's dimensions. */
  long[] toPlanar(long[] values) {
    return Arrays.stream(planar).mapToLong(d -> values[d]).toArray();
  }

  /** A view in planar order that starts at the origin. */
  <T> RandomAccessibleInterval<T> toPlanar(RandomAccessibleInterval<T> image) {
    RandomAccessibleInterval<T> view = Views.isZeroMin(image) ? image : Views.zeroMin(image);
    return moved(moved(view, planar[0], 0), placeOfY(), 1);
  }

  /** The way back, to a view that lies where the original does. */
  <T> RandomAccessibleInterval<T> fromPlanar(RandomAccessibleInterval<T> image, Interval original) {
    RandomAccessibleInterval<T> view = moved(moved(image, 1, placeOfY()), 0, planar[0]);
    return Views.isZeroMin(original) ? view : Views.translate(view, original.minAsLongArray());
  }

  /** Once x has moved to the front. */
  private int placeOfY() {
    return planar[1] < planar[0] ? planar[1] + 1 : planar[1];
  }

  private static <T> RandomAccessibleInterval<T> moved(
      RandomAccessibleInterval<T> image, int from, int to) {
    return from == to ? image : Views.moveAxis(image, from, to);
  }
}
