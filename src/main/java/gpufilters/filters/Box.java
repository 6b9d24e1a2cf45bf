package gpufilters.filters;

import gpufilters.Shape;
import gpufilters.graph.Footprint;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Reduction;
import gpufilters.options.Keys;
import gpufilters.options.Options;

/** The mean of a window: with a disc ImageJ's Mean, and with an ellipsoid its Mean 3D. */
final class Box extends Windowed {
  Box() {
    super("Box", "Takes the mean of a window.", true, Keys.SHAPE.withDefault(Shape.SQUARE));
  }

  @Override
  Node apply(Options options, Node input, Outside outside, Footprint window) {
    return new Reduction(input, outside, window, Reduction.Kind.MEAN);
  }
}
