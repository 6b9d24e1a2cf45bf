package gpufilters.imagej.stack;

import gpufilters.graph.Node;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.options.Rescaling;
import gpufilters.options.Rescaling.Cause;
import gpufilters.run.FilteredImage;
import ij.IJ;
import ij.plugin.ContrastEnhancer;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import ij.process.ShortProcessor;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds the display ranges that ImageJ's own commands leave a result with. docs/filters.md has the
 * rules. Planes count from 0, in the result.
 */
final class Contrast {
  private static final double SATURATED_PERCENT = 0.5;

  private final FilteredImage filtered;
  private final InputImage input;
  private final boolean inPlace;
  private final BiFunction<Node, Integer, Object> planeAfter;

  /** The function gives the array of a whole plane as it is after some of the steps. */
  Contrast(
      FilteredImage filtered,
      InputImage input,
      boolean inPlace,
      BiFunction<Node, Integer, Object> planeAfter) {
    this.filtered = filtered;
    this.input = input;
    this.inPlace = inPlace;
    this.planeAfter = planeAfter;
  }

  /**
   * The plane of the input at which the result stands. A calculation's or a projection's is the
   * first.
   */
  int shownPlane() {
    boolean stays = filtered.projection() == null && last(step -> isCalculator(step.cause)) == null;
    return inPlace || stays ? input.currentPlane() : 0;
  }

  /** For an image with one range. Null if the input's stays. */
  DisplayRange ofImage() {
    Rescaling step = decisive();
    return step == null ? null : after(step, shownPlane());
  }

  /** The step after which the shown plane's extremes become that range, or null if none does. */
  Node measuredAfter() {
    Rescaling step = decisive();
    boolean measures = step != null && step.cause != Cause.STRETCH;
    return measures && filtered.type(step.result) != PixelType.UINT8 ? step.result : null;
  }

  private Rescaling decisive() {
    // Any selection, even a line, keeps ImageJ's Convolve from setting a range.
    boolean masksCount = filtered.depth() != null || input.image().getRoi() == null;
    return last(each -> masksCount || each.cause != Cause.MASK);
  }

  /**
   * For a channel of a composite, whose range ImageJ mostly keeps. Null if the input's stays.
   *
   * @param finished the planes of this channel that the job has filled
   */
  DisplayRange ofChannel(int channel, DisplayRange kept, IntStream finished) {
    if (filtered.leavesAlone(channel)) {
      return null;
    }
    // Before 1.54q, ImageJ takes the channels of a 4D image apart for a 3D rank filter.
    boolean splits =
        (input.bounds().depth() > 1) != (input.bounds().size(Axis.T) > 1)
            && IJ.getVersion().compareTo("1.54q") < 0;
    Rescaling own =
        last(step -> step.cause == Cause.CALCULATION || (step.cause == Cause.ELLIPSOID && splits));
    DisplayRange range = own == null ? null : after(own, channel);
    boolean isLost =
        !filtered.effects().keepsRange() && hidesAll(range == null ? kept : range, finished);
    return isLost ? after(last(step -> true), channel) : range;
  }

  private boolean hidesAll(DisplayRange range, IntStream planes) {
    int[] indices = planes.toArray();
    for (int plane : indices) {
      DisplayRange values = PlaneExtremes.of(planeAfter.apply(filtered.graph(), plane));
      if (values.max > range.min && values.min < range.max) {
        return false;
      }
    }
    return indices.length > 0;
  }

  private DisplayRange after(Rescaling step, int plane) {
    if (filtered.type(step.result) == PixelType.UINT8) {
      return DisplayRange.BYTES;
    }
    Object pixels = planeAfter.apply(step.result, plane);
    return step.cause == Cause.STRETCH ? stretched(pixels) : PlaneExtremes.of(pixels);
  }

  /** A flat plane keeps the input's range. */
  private DisplayRange stretched(Object pixels) {
    int width = input.bounds().width();
    int height = input.bounds().height();
    ImageProcessor plane =
        pixels instanceof float[]
            ? new FloatProcessor(width, height, (float[]) pixels)
            : new ShortProcessor(width, height, (short[]) pixels, null);
    ImageProcessor shown = input.image().getProcessor();
    if (shown != null) {
      plane.setMinAndMax(shown.getMin(), shown.getMax());
    }
    new ContrastEnhancer().stretchHistogram(plane, SATURATED_PERCENT);
    return new DisplayRange(plane.getMin(), plane.getMax());
  }

  private Rescaling last(Predicate<Rescaling> applies) {
    return filtered.effects().rescalings().stream()
        .filter(applies)
        .reduce((a, b) -> b)
        .orElse(null);
  }

  private static boolean isCalculator(Cause cause) {
    return cause == Cause.SUBTRACTION || cause == Cause.CALCULATION;
  }
}
