package gpufilters.parity;

import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Reduction;
import gpufilters.graph.Selection;
import gpufilters.image.PixelType;

/** What a box or rank filter takes from its window. */
public enum Statistic {
  MEAN(Double.NaN),
  MEDIAN(50),
  MINIMUM(0),
  MAXIMUM(100),
  PERCENTILE_20(20),
  PERCENTILE_99_5(99.5);

  private final double percentile;

  Statistic(double percentile) {
    this.percentile = percentile;
  }

  double percentile() {
    return percentile;
  }

  public Node operation(PixelType type, Outside outside, Window window) {
    return of(Graphs.input(type, outside), outside, window);
  }

  public Node of(Node input, Outside outside, Window window) {
    return this == MEAN
        ? new Reduction(input, outside, window.footprint(), Reduction.Kind.MEAN)
        : Selection.of(input, outside, window.footprint(), percentile);
  }
}
