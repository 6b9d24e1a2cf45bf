package gpufilters.bench;

import gpufilters.benchmark.TimedStep;
import gpufilters.image.Axis;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;

/** A Laplacian, gradient or Hessian, as plain sums in double over the Gaussian's derivatives. */
final class TrueDerivatives implements SpotOracle.PixelRule {
  private static final int REACH_IN_SIGMAS = 6;

  private final TimedStep step;
  private final SpotOracle.PixelRule input;
  private final List<Axis> axes;

  /** By the order of the derivative. */
  private final double[][] inPlane;

  private final double[][] inDepth;

  /** The input must have pixels beyond its edges. */
  TrueDerivatives(TimedStep step, SpotOracle.PixelRule input) {
    this.step = step;
    this.input = input;
    axes = Axis.SPACE.stream().filter(a -> (a == Axis.Z ? step.sizeZ() : step.size()) > 0).toList();
    inPlane = weights(step.size());
    inDepth = weights(step.sizeZ());
  }

  private static double[][] weights(double sigma) {
    if (sigma == 0) {
      return new double[][] {{1}};
    }
    int reach = (int) Math.ceil(REACH_IN_SIGMAS * sigma);
    double[][] weights = new double[3][2 * reach + 1];
    for (int i = 0; i <= 2 * reach; i++) {
      double t = (i - reach) / sigma;
      double bell = Math.exp(-t * t / 2) / (sigma * Math.sqrt(2 * Math.PI));
      weights[0][i] = bell;
      weights[1][i] = bell * t / sigma;
      weights[2][i] = bell * (t * t - 1) / (sigma * sigma);
    }
    return weights;
  }

  @Override
  public float at(int x, int y, int z) {
    double value =
        switch (step.kind()) {
          case LOG -> axes.stream().mapToDouble(a -> along(x, y, z, a, a)).sum();
          case GRADIENT ->
              Math.sqrt(axes.stream().mapToDouble(a -> Math.pow(along(x, y, z, a), 2)).sum());
          default -> largestEigenvalue(x, y, z);
        };
    return (float) value;
  }

  private double largestEigenvalue(int x, int y, int z) {
    double[][] hessian = new double[axes.size()][axes.size()];
    for (int i = 0; i < axes.size(); i++) {
      for (int j = 0; j <= i; j++) {
        hessian[i][j] = along(x, y, z, axes.get(i), axes.get(j));
        hessian[j][i] = hessian[i][j];
      }
    }
    double[] values =
        new EigenDecomposition(MatrixUtils.createRealMatrix(hessian)).getRealEigenvalues();
    return Arrays.stream(values).max().orElseThrow();
  }

  /** An axis that is named twice gives the second derivative. */
  private double along(int x, int y, int z, Axis... directions) {
    double[] across = inPlane[order(Axis.X, directions)];
    double[] down = inPlane[order(Axis.Y, directions)];
    double[] deep = inDepth[order(Axis.Z, directions)];
    int reach = across.length / 2;
    double sum = 0;
    for (int k = 0; k < deep.length; k++) {
      for (int j = 0; j < down.length; j++) {
        for (int i = 0; i < across.length; i++) {
          float pixel = input.at(x + i - reach, y + j - reach, z + k - deep.length / 2);
          sum += deep[k] * down[j] * across[i] * pixel;
        }
      }
    }
    return sum;
  }

  private static int order(Axis axis, Axis... directions) {
    return (int) Arrays.stream(directions).filter(axis::equals).count();
  }
}
