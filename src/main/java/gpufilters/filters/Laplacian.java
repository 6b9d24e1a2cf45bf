package gpufilters.filters;

import gpufilters.graph.Formula;
import gpufilters.graph.Node;
import gpufilters.graph.Pointwise;
import gpufilters.image.Axis;
import gpufilters.options.Key;
import gpufilters.options.Options;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** SciPy's gaussian_laplace. */
final class Laplacian extends Differential {
  private static final Key<Boolean> NORMALIZE =
      Key.toggle(
              "normalize", "Normalize", "Multiply by sigma squared, to compare spots of any size.")
          .explained(
              "A larger sigma gives weaker values. Tick this to make up for that, so that spots of different sizes can be compared.");

  Laplacian() {
    super(
        "log",
        "Laplacian of Gaussian",
        "Finds spots: a bright one becomes a pit of negative 32-bit values.",
        NORMALIZE);
  }

  /** The terms of the earlier axes share their blur along each later one. */
  @Override
  Node apply(Options options, Derivatives derivatives) {
    List<Axis> earlier = new ArrayList<>();
    Node sum = null;
    for (Axis axis : derivatives.axes) {
      double scale = options.has(NORMALIZE) ? derivatives.sigma(axis) : derivatives.perUnit(axis);
      Node term = derivatives.blurred(derivatives.bend(axis, scale * scale), earlier);
      sum =
          sum == null
              ? term
              : Pointwise.of(
                  Formula.FIRST.plus(Formula.SECOND),
                  derivatives.blurred(sum, Collections.singletonList(axis)),
                  term);
      earlier.add(axis);
    }
    return sum;
  }
}
