package gpufilters.filters;

import gpufilters.graph.Footprint;
import gpufilters.graph.Formula;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Pointwise;
import gpufilters.graph.Selection;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.options.Step;
import java.util.Arrays;

/** ImageJ's Remove Outliers. */
public final class Outliers extends Windowed {
  public static final Key<Double> THRESHOLD =
      Key.number(
          "threshold", 50.0, "Threshold", "A pixel further than this from the median is replaced.");
  public static final Key<Boolean> BRIGHT =
      Key.choice(
          "which",
          true,
          "bright dark",
          Arrays.asList(true, false),
          "Which outliers",
          "Replace the pixels that look brighter than the median, or darker.");

  Outliers() {
    super(
        "outliers",
        "Remove Outliers",
        "Replaces each pixel that stands out from a window by the window's median.",
        false,
        Keys.SHAPE,
        THRESHOLD,
        BRIGHT);
  }

  @Override
  protected void check(Options options) {
    options.require(options.get(THRESHOLD) >= 0, THRESHOLD, "0 or more");
    super.check(options);
  }

  @Override
  Node apply(Step step, Node input, Outside outside, Footprint window) {
    Formula pixel = Formula.FIRST;
    Formula median = Formula.SECOND;
    Formula threshold = Formula.of(step.options().get(THRESHOLD).floatValue());
    Formula cleaned =
        step.isHigh(step.options().get(BRIGHT))
            ? median.ifLess(pixel.minus(threshold), median, pixel)
            : pixel.plus(threshold).ifLess(median, median, pixel);
    return Pointwise.of(cleaned, input, Selection.of(input, outside, window, 50));
  }
}
