package gpufilters.filters;

import gpufilters.FilterException;
import gpufilters.graph.Footprint;
import gpufilters.graph.Formula;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Pointwise;
import gpufilters.options.Keys;
import gpufilters.options.Step;
import java.util.Locale;

/** ImageJ's Top Hat. */
final class TopHat extends Windowed {
  TopHat() {
    super(
        "tophat",
        "Top Hat",
        "Keeps the objects that are smaller than a window, and removes their background.",
        true,
        Keys.SHAPE,
        Background.LIGHT);
  }

  @Override
  protected String canonical(String name) {
    if (name.toLowerCase(Locale.ROOT).startsWith("don")) {
      throw new FilterException(
          "A top hat that does not subtract is an opening. Use GPU Opening, or for a light"
              + " background GPU Closing.");
    }
    return name;
  }

  @Override
  Node apply(Step step, Node input, Outside outside, Footprint window) {
    boolean isHigh = step.isHigh(step.options().has(Background.LIGHT));
    Node background = Opening.of(input, outside, window, isHigh);
    step.checkActs(input, background, false);
    step.stretches(input);
    Formula rest = Formula.FIRST.minus(Formula.SECOND);
    boolean staysHigh = isHigh && input.type().isInteger();
    return Pointwise.of(
        staysHigh ? rest.plus(Formula.of((float) input.type().maxLevel())) : rest,
        input,
        background);
  }
}
