package gpufilters.parity;

import gpufilters.graph.Outside;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The derivatives of a Gaussian blur in double, with the kernels of SciPy at truncate=8. At sigma 1
 * its second derivative of a flat area is 2e-7 of the level, which is left out here.
 */
record DerivativeOracle(Volume image, Outside outside, double[] sigmas) {
  Volume.Field laplacian() {
    Volume.Field[] terms =
        axes().mapToObj(axis -> derivative(axis, axis)).toArray(Volume.Field[]::new);
    return (x, y, z) -> Arrays.stream(terms).mapToDouble(term -> term.at(x, y, z)).sum();
  }

  Volume.Field gradient() {
    Volume.Field[] terms = axes().mapToObj(this::derivative).toArray(Volume.Field[]::new);
    return (x, y, z) ->
        Arrays.stream(terms).mapToDouble(term -> term.at(x, y, z)).reduce(0, Math::hypot);
  }

  /** The eigenvalue that so many others are larger than. */
  Volume.Field eigenvalue(int larger) {
    Volume.Field[][] hessian =
        axes()
            .mapToObj(a -> axes().mapToObj(b -> derivative(a, b)).toArray(Volume.Field[]::new))
            .toArray(Volume.Field[][]::new);
    return (x, y, z) -> {
      double[][] matrix =
          Arrays.stream(hessian)
              .map(row -> Arrays.stream(row).mapToDouble(field -> field.at(x, y, z)).toArray())
              .toArray(double[][]::new);
      double high = 1e6;
      double low = -high;
      while (high - low > 1e-9) {
        double middle = (low + high) / 2;
        if (eigenvaluesAbove(matrix, middle) > larger) {
          low = middle;
        } else {
          high = middle;
        }
      }
      return low;
    };
  }

  /** They are as many as the positive pivots of the shifted matrix. */
  private static int eigenvaluesAbove(double[][] matrix, double shift) {
    double[][] rows = Arrays.stream(matrix).map(double[]::clone).toArray(double[][]::new);
    int count = 0;
    for (int i = 0; i < rows.length; i++) {
      double pivot = rows[i][i] == shift ? -1e-30 : rows[i][i] - shift;
      count += pivot > 0 ? 1 : 0;
      for (int j = i + 1; j < rows.length; j++) {
        for (int k = i + 1; k < rows.length; k++) {
          rows[j][k] -= rows[j][i] * rows[i][k] / pivot;
        }
      }
    }
    return count;
  }

  IntStream axes() {
    return IntStream.range(0, 3).filter(axis -> sigmas[axis] > 0);
  }

  private Volume.Field derivative(int... along) {
    Volume.Field field = image::get;
    double beyond = outside.value();
    for (int axis : axes().toArray()) {
      int order = (int) Arrays.stream(along).filter(each -> each == axis).count();
      field = pass(new Extended(field, image.bounds(), outside.border(), beyond), axis, order);
      beyond = order == 0 ? beyond : 0;
    }
    return field;
  }

  private Volume.Field pass(Volume.Field field, int axis, int order) {
    double variance = sigmas[axis] * sigmas[axis];
    int reach = (int) (8 * sigmas[axis] + 0.5);
    double[] bell =
        IntStream.rangeClosed(-reach, reach)
            .mapToDouble(k -> Math.exp(-k * k / variance / 2))
            .toArray();
    double total = Arrays.stream(bell).sum();
    Region size = image.bounds();
    double[] sums = new double[(int) size.voxels()];
    for (int i = 0; i < sums.length; i++) {
      for (int k = -reach; k <= reach; k++) {
        int[] at = {
          i % size.width(), i / size.width() % size.height(), i / size.width() / size.height()
        };
        double level = order == 0 ? 0 : field.at(at[0], at[1], at[2]);
        at[axis] += k;
        double factor =
            order == 0 ? 1 : order == 1 ? k / variance : (k * k / variance - 1) / variance;
        sums[i] += factor * bell[k + reach] / total * (field.at(at[0], at[1], at[2]) - level);
      }
    }
    return (x, y, z) -> sums[(z * size.height() + y) * size.width() + x];
  }
}
