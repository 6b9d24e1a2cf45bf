package gpufilters.benchmark;

import java.util.Arrays;

/** The median and quartiles of some measurements. */
public final class Spread {
  private final double[] sorted;

  public Spread(double... values) {
    sorted = values.clone();
    Arrays.sort(sorted);
  }

  public int count() {
    return sorted.length;
  }

  public double lowerQuartile() {
    return quantile(0.25);
  }

  public double median() {
    return quantile(0.5);
  }

  public double upperQuartile() {
    return quantile(0.75);
  }

  private double quantile(double share) {
    double position = share * (sorted.length - 1);
    int below = (int) position;
    int above = (int) Math.ceil(position);
    return sorted[below] + (position - below) * (sorted[above] - sorted[below]);
  }
}
