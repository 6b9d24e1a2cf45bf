package gpufilters.engine.host;

import gpufilters.Shape;
import gpufilters.graph.Reduction;

/** The mean of a window, rounded as ImageJ's 2D or 3D filter does. */
final class Average extends Sums {
  private final HostBlock output;
  private final boolean roundsInDouble;

  Average(Reduction reduction, HostBlock output, int longestRow) {
    super(reduction, longestRow);
    this.output = output;
    roundsInDouble = output.type.isInteger() && reduction.window().shape() == Shape.ELLIPSOID;
  }

  @Override
  public void store(double[] totals, int x, int y, int z, int count) {
    divide(totals, counts(x, y, z, count), count);
    if (roundsInDouble) {
      for (int i = 0; i < count; i++) {
        floats[i] = (int) (totals[i] + 0.5);
      }
    } else {
      for (int i = 0; i < count; i++) {
        floats[i] = (float) totals[i];
      }
    }
    output.write(floats, 0.5f, output.index(x, y, z), count);
  }
}
