package gpufilters.filters;

import gpufilters.graph.Footprint;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Selection;
import gpufilters.options.Keys;
import gpufilters.options.Step;

/** A minimum and then a maximum, or for a closing the reverse. */
final class Opening extends Windowed {
  private final boolean closes;

  Opening(String name, String title, String help, boolean closes) {
    super(name, title, help, true, Keys.SHAPE);
    this.closes = closes;
  }

  static Node of(Node input, Outside outside, Footprint window, boolean closes) {
    Node first = Selection.of(input, outside, window, closes ? 100 : 0);
    return Selection.of(first, outside, window, closes ? 0 : 100);
  }

  @Override
  Node apply(Step step, Node input, Outside outside, Footprint window) {
    return of(input, outside, window, closes);
  }
}
