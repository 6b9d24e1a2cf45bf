package gpufilters.imagej.builtin;

import gpufilters.Shape;
import gpufilters.filters.Filters;
import gpufilters.options.FilterKind;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import ij.plugin.filter.RankFilters;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import java.util.Arrays;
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

  private static Options filter(int type, double radius) {
    int index = Arrays.asList(MEAN, MEDIAN, MIN, MAX).indexOf(type);
    FilterKind kind =
        Arrays.asList(Filters.BOX, Filters.MEDIAN, Filters.MINIMUM, Filters.MAXIMUM).get(index);
    return Options.of(kind).with(Keys.SHAPE, Shape.DISC).with(Keys.RADIUS, radius);
  }
}
