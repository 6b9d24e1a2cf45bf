package gpufilters.filters;

import gpufilters.graph.Footprint;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Selection;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.options.Step;
import java.util.Locale;

/** ImageJ's Median, Minimum and Maximum, and any percentile between. */
public final class Rank extends Windowed {
  public static final Key<Double> PERCENTILE =
      Key.number("percentile", 50.0, "Percentile", "From 0 (minimum) to 100 (maximum).");

  private final double fixed;

  Rank(String title, String value, double percentile) {
    super(
        title.toLowerCase(Locale.ROOT),
        title,
        "Takes " + value + " of a window.",
        percentile % 100 == 0,
        Keys.SHAPE);
    fixed = percentile;
  }

  /** The filter whose percentile the user gives. */
  Rank() {
    super(
        "percentile",
        "Percentile",
        "Takes a percentile of a window.",
        false,
        Keys.SHAPE,
        PERCENTILE);
    fixed = PERCENTILE.byDefault();
  }

  @Override
  protected void check(Options options) {
    options.require(
        percentile(options) >= 0 && percentile(options) <= 100, PERCENTILE, "from 0 to 100");
    super.check(options);
  }

  @Override
  Node apply(Step step, Node input, Outside outside, Footprint window) {
    return Selection.of(input, outside, window, percentile(step.options()));
  }

  private double percentile(Options options) {
    return options.has(PERCENTILE) ? options.get(PERCENTILE) : fixed;
  }
}
