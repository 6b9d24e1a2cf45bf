package gpufilters.filters;

import gpufilters.Shape;
import gpufilters.graph.Footprint;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Reduction;
import gpufilters.options.Keys;
import gpufilters.options.Step;

/** The mean of a window: with a disc ImageJ's Mean, and with an ellipsoid its Mean 3D. */
final class Box extends Windowed {
  Box(String name, String title, String help, Shape usual) {
    super(name, title, help, true, Keys.SHAPE.withDefault(usual));
  }

  @Override
  Node apply(Step step, Node input, Outside outside, Footprint window) {
    return new Reduction(input, outside, window, Reduction.Kind.MEAN);
  }
}
