package gpufilters.imagej.builtin;

import gpufilters.filters.Background;
import gpufilters.filters.Filters;
import gpufilters.filters.Outliers;
import gpufilters.graph.Footprint;
import gpufilters.graph.Reduction;
import gpufilters.options.FilterKind;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import ij.ImagePlus;
import ij.plugin.filter.PlugInFilterRunner;
import ij.plugin.filter.RankFilters;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import java.util.Arrays;
import java.util.function.Consumer;

/** ImageJ's filters of a disc, from Mean to Top Hat, with our engines under their own dialog. */
public final class FastRankFilters extends RankFilters {
  private PlaneShortcut shortcut;

  @Override
  public int showDialog(ImagePlus image, String command, PlugInFilterRunner runner) {
    shortcut = new PlaneShortcut(command);
    return shortcut.plan(image, super.showDialog(Unmeasured.forDialog(image), command, runner));
  }

  @Override
  public void setNPasses(int passes) {
    super.setNPasses(passes);
    shortcut.begin();
  }

  @Override
  public void rank(
      ImageProcessor plane,
      double radius,
      int type,
      int outliers,
      float threshold,
      boolean lightBackground,
      boolean dontSubtract) {
    Consumer<ImageProcessor> builtIn =
        any -> super.rank(any, radius, type, outliers, threshold, lightBackground, dontSubtract);
    if (type == REMOVE_NAN) {
      NanFiller.fill(plane, radius, shortcut.outcomes(), builtIn);
    } else if (type == TOP_HAT) {
      boolean isHigh = lightBackground != plane.isInvertedLut();
      if (dontSubtract) {
        shortcut.filter(
            plane, digits -> disc(isHigh ? Filters.CLOSING : Filters.OPENING, radius), builtIn);
      } else {
        shortcut.filterLikeFloat(
            plane, digits -> disc(Filters.TOP_HAT, radius).with(Background.LIGHT, isHigh), builtIn);
      }
    } else if (type == OUTLIERS) {
      boolean isHigh = (outliers == BRIGHT_OUTLIERS) != plane.isInvertedLut();
      Work work =
          digits ->
              disc(Filters.OUTLIERS, radius)
                  .with(Outliers.THRESHOLD, (double) threshold)
                  .with(Outliers.BRIGHT, isHigh);
      shortcut.filter(plane, work, builtIn);
    } else {
      shortcut.filter(plane, plain(type, radius, plane instanceof FloatProcessor), builtIn);
    }
  }

  private static Work plain(int type, double radius, boolean onFloats) {
    if (onFloats && type == MEAN) {
      return Work.summing(digits -> exactMean(radius, digits));
    }
    return digits -> {
      Work.require(!onFloats || type != VARIANCE, Work.SQUARES_OF_FLOATS);
      int index = Arrays.asList(MEAN, MEDIAN, MIN, MAX, VARIANCE).indexOf(type);
      return disc(
          Arrays.asList(
                  Filters.MEAN, Filters.MEDIAN, Filters.MINIMUM, Filters.MAXIMUM, Filters.VARIANCE)
              .get(index),
          radius);
    };
  }

  private static Options exactMean(double radius, Digits digits) {
    disc(Filters.MEAN, radius).check();
    Footprint window = Footprint.disc(radius, radius);
    float unit = digits.unitForSumOf(window.count());
    return Work.graph(
        "mean " + radius,
        false,
        (step, input) -> Reduction.exactMean(input, step.outside(input), window, unit));
  }

  private static Options disc(FilterKind kind, double radius) {
    return Options.of(kind).with(Keys.RADIUS, radius);
  }
}
