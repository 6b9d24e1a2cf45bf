package gpufilters.imglib2;

import static gpufilters.imglib2.Foreign.call;

import gpufilters.FilterException;
import gpufilters.image.Luts;
import ij.ImagePlus;
import ij.WindowManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.display.ColorTable;

/** The axes of an ImageJ2 Dataset or ImgPlus: their meaning, steps and units. */
final class RichImage {
  private static final String DATASET = "net.imagej.Dataset";
  static final String IMG_PLUS = "net.imagej.ImgPlus";

  /** Coordinates that were stored as floats are this uneven. */
  private static final double UNEVENNESS = 0.01;

  private final Object dataset;
  private final RandomAccessibleInterval<?> imgPlus;

  private RichImage(Object dataset, Object imgPlus) {
    this.dataset = dataset;
    this.imgPlus = (RandomAccessibleInterval<?>) imgPlus;
  }

  /** Null for a bare ImgLib2 image. */
  static RichImage of(Object image) {
    if (Foreign.isA(image, DATASET)) {
      return new RichImage(image, call(image, "getImgPlus"));
    }
    return Foreign.isA(image, IMG_PLUS) ? new RichImage(null, image) : null;
  }

  /** Null for an ImgPlus. */
  Object dataset() {
    return dataset;
  }

  RandomAccessibleInterval<?> imgPlus() {
    return imgPlus;
  }

  /** The image as which Fiji shows this one, or null. */
  ImagePlus window() {
    Class<?> legacy =
        dataset == null ? null : Foreign.type("net.imagej.legacy.LegacyService", dataset);
    Object fiji = legacy == null ? null : call(call(dataset, "getContext"), "getService", legacy);
    Object displays = fiji == null ? null : call(fiji, "getImageMap");
    int[] ids = displays == null ? null : WindowManager.getIDList();
    for (int id : ids == null ? new int[0] : ids) {
      ImagePlus image = WindowManager.getImage(id);
      Object display = image == null ? null : call(displays, "lookupDisplay", image);
      if (display != null && (Boolean) call(display, "isDisplaying", dataset)) {
        return image;
      }
    }
    return null;
  }

  /** A window's LUT stays with the window: its Dataset does not have it. */
  boolean hasInvertedLut() {
    ImagePlus window = window();
    if (window != null) {
      return window.getProcessor().isInvertedLut();
    }
    ColorTable table =
        (Integer) call(imgPlus, "getColorTableCount") == 0
            ? null
            : (ColorTable) call(imgPlus, "getColorTable", 0);
    return table != null
        && Luts.isInverted((primary, level) -> table.getResampled(primary, Luts.LEVELS, level));
  }

  /** The letters for {@link AxisOrder}. Given ones may name what the image leaves open. */
  String axes(String given) {
    StringBuilder own = new StringBuilder();
    labels().forEach(label -> own.append(letterOf(label)));
    if (given == null) {
      if (!AxisOrder.isComplete(own.toString())) {
        throw new FilterException(
            "The image's axes are "
                + labels()
                + ", but X and Y must be among them, and none twice. Rename them, or give axes.");
      }
      return own.toString();
    }
    String letters = AxisOrder.checked(given, own.length());
    if (!letters.matches(own.toString().replace(AxisOrder.OTHER, '.'))) {
      throw new FilterException(
          "The axes \""
              + given
              + "\" contradict the image's own, "
              + labels()
              + ". Leave them out, or correct the image's.");
    }
    return letters;
  }

  /** PyImageJ makes a Dataset even of a plain NumPy array, and calls its last two axes Y and X. */
  boolean isPlainArray() {
    boolean plain =
        IntervalSource.isNumPy(imgPlus)
            && String.join(" ", labels()).matches("X Y( Unknown)*")
            && Objects.toString(call(imgPlus, "getName"), "").isEmpty();
    for (int d = 0; plain && d < imgPlus.numDimensions(); d++) {
      plain = step(d) == 1 && call(axis(d), "calibratedValue", 0.0).equals(0.0);
    }
    return plain;
  }

  /** Axes in NumPy's own order would filter the wrong planes. */
  static void checkOrderOfArray(String letters) {
    if (letters.indexOf('Y') < letters.indexOf('X')) {
      throw new FilterException(
          "The axes \""
              + letters
              + "\" contradict the array's, which has X before Y. Name a NumPy array's axes from"
              + " the last to the first: \"XYZ\" for (z, y, x).");
    }
  }

  List<String> labels() {
    List<String> labels = new ArrayList<>();
    for (int d = 0; d < imgPlus.numDimensions(); d++) {
      labels.add(String.valueOf(call(call(axis(d), "type"), "getLabel")));
    }
    return labels;
  }

  /** PyImageJ passes on those names of an xarray's dimensions that it does not know. */
  private static char letterOf(String label) {
    String name = label.toUpperCase(Locale.ROOT);
    return name.matches("[XYZCT]|CH|CHANNEL|TIME") ? name.charAt(0) : AxisOrder.OTHER;
  }

  /** The distance between pixels, or 0 unless it is the same all along the dimension. */
  double step(int d) {
    Object axis = axis(d);
    if (Foreign.isA(axis, "net.imagej.axis.LinearAxis")) {
      return Math.abs((Double) call(axis, "scale"));
    }
    double last = (double) Math.max(1, imgPlus.dimension(d) - 1);
    double step = (Double) call(axis, "averageScale", 0.0, last);
    for (double at = 0; at < last; at++) {
      double here = (Double) call(axis, "averageScale", at, at + 1);
      if (!(Math.abs(here - step) <= UNEVENNESS * Math.abs(step))) {
        return 0;
      }
    }
    return Math.abs(step);
  }

  String unit(int d) {
    return (String) call(axis(d), "unit");
  }

  private Object axis(int d) {
    return call(imgPlus, "axis", d);
  }
}
