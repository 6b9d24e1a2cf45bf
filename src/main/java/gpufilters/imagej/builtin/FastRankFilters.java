package gpufilters.imagej.builtin;

import gpufilters.Filter;
import gpufilters.Shape;
import ij.plugin.filter.RankFilters;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import java.util.function.Consumer;

/** ImageJ's Mean, Median, Minimum and Maximum, with our engines under their own dialog. */
public final class FastRankFilters extends RankFilters {
  private final PlaneShortcut shortcut = new PlaneShortcut();

  @Override
  public void rank(
      ImageProcessor plane,
      double radius,
      int type,
      int outliers,
      float threshold,
      boolean lightBackground,
      boolean dontSubtract) {
    // ImageJ's running sum of floats rounds differently from ours.
    boolean identical = radius >= 0 && !(type == MEAN && plane instanceof FloatProcessor);
    Consumer<ImageProcessor> builtIn =
        any -> super.rank(any, radius, type, outliers, threshold, lightBackground, dontSubtract);
    if (!identical
        || !shortcut.filter(plane, (int) radius + 2, () -> filter(type, radius), builtIn)) {
      builtIn.accept(plane);
    }
  }

  private static Filter filter(int type, double radius) {
    switch (type) {
      case MEAN:
        return Filter.box(radius).shape(Shape.DISC);
      case MEDIAN:
        return Filter.median(radius);
      case MIN:
        return Filter.minimum(radius);
      case MAX:
        return Filter.maximum(radius);
      default:
        throw new IllegalArgumentException("No command leads to rank filter " + type);
    }
  }
}
