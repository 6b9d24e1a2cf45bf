package gpufilters.parity;

import gpufilters.filter.Operation;
import gpufilters.filter.Outside;
import gpufilters.filter.Reduction;
import gpufilters.filter.Selection;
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

  public Operation operation(PixelType type, Outside outside, Window window) {
    return this == MEAN
        ? new Reduction(type, outside, window.footprint(), Reduction.Kind.MEAN)
        : Selection.of(type, outside, window.footprint(), percentile);
  }
}
