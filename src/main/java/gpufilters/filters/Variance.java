package gpufilters.filters;

import gpufilters.Shape;
import gpufilters.graph.Footprint;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Reduction;
import gpufilters.options.Keys;
import gpufilters.options.Rescaling;
import gpufilters.options.Step;

/** ImageJ's Variance and Variance 3D. */
final class Variance extends Windowed {
  Variance() {
    super("variance", "Variance", "Takes the variance of a window.", false, Keys.SHAPE);
  }

  @Override
  Node apply(Step step, Node input, Outside outside, Footprint window) {
    if (window.shape() == Shape.ELLIPSOID) {
      step.rescales(Rescaling.Cause.ELLIPSOID, false);
    } else {
      step.stretches(input);
    }
    return new Reduction(input, outside, window, Reduction.Kind.VARIANCE);
  }
}
