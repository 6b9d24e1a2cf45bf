package gpufilters.filters;

import gpufilters.graph.Node;
import gpufilters.graph.Sobel;
import gpufilters.options.FilterKind;
import gpufilters.options.Step;

/** ImageJ's Find Edges. */
final class FindEdges extends FilterKind {
  FindEdges() {
    super("edges", "Find Edges", "Shows how sharply the intensity changes at each pixel.", "");
  }

  @Override
  protected Node apply(Step step, Node input) {
    step.losesAlpha();
    return new Sobel(input, step.outside(input));
  }
}
