package gpufilters.filters;

import gpufilters.graph.Formula;
import gpufilters.graph.Node;
import gpufilters.graph.Pointwise;
import gpufilters.image.Axis;
import gpufilters.options.Options;

/** SciPy's gaussian_gradient_magnitude. */
final class Gradient extends Differential {
  Gradient() {
    super(
        "gradient",
        "Gradient Magnitude",
        "Gives the steepness of a Gaussian blur, as 32-bit pixels.");
  }

  @Override
  Node apply(Options options, Derivatives derivatives) {
    Node length = derivatives.first(derivatives.axes.get(0));
    if (derivatives.axes.size() == 1) {
      return Pointwise.of(Formula.FIRST.hypot(Formula.of(0)), length, length);
    }
    for (Axis axis : derivatives.axes.subList(1, derivatives.axes.size())) {
      length = Pointwise.of(Formula.FIRST.hypot(Formula.SECOND), length, derivatives.first(axis));
    }
    return length;
  }
}
