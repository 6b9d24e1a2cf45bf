package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.Eigenvalue;
import gpufilters.image.Region;
import java.util.List;
import java.util.function.Consumer;

/**
 * An {@link Eigenvalue} as a root of its cubic, in double. Shifted and scaled, that is t³ - 3t = d
 * with d from -2 to 2. Newton's method finds the root that lies apart, and a quadratic the others.
 */
final class CubicRoots extends HostStep {
  private static final double ROOT_OF_3 = Math.sqrt(3);
  private static final int NEWTON_STEPS = 3;

  private final List<HostBlock> elements;
  private final Eigenvalue.Which which;

  CubicRoots(List<HostBlock> elements, Eigenvalue.Which which, HostBlock output) {
    super(output, output.region);
    this.elements = elements;
    this.which = which;
  }

  @Override
  long scratchBytes() {
    return (elements.size() + 7L) * Double.BYTES * patch().width();
  }

  @Override
  double cost() {
    return 20;
  }

  @Override
  Consumer<Region> worker(Job job) {
    Worker worker = new Worker();
    return patch -> forEachRow(job, patch, (y, z) -> worker.solveRow(patch, y, z));
  }

  /** Each stage is a loop of its own, short enough to vectorise. */
  private final class Worker {
    private final float[] floats = Scratch.floats(patch().width());
    private final double[] xx = newRow();
    private final double[] xy = newRow();
    private final double[] xz = newRow();
    private final double[] yy = newRow();
    private final double[] yz = newRow();
    private final double[] zz = newRow();
    private final double[][] matrix = {xx, xy, xz, yy, yz, zz};
    private final double[] mean = newRow();
    private final double[] spread = newRow();
    private final double[] scale = newRow();
    private final double[] determinant = newRow();
    private final double[] constant = newRow();
    private final double[] top = newRow();

    private double[] newRow() {
      return Scratch.doubles(floats.length);
    }

    void solveRow(Region patch, int y, int z) {
      int count = patch.width();
      for (int k = 0; k < matrix.length; k++) {
        elements.get(k).readRow(patch, y, z, floats);
        widen(floats, matrix[k], count);
      }
      removeMean(count);
      findSpread(count);
      findDeterminant(count);
      guessTop(count);
      for (int step = 0; step < NEWTON_STEPS; step++) {
        improveTop(count);
      }
      pickRoots(count);
      output.write(floats, 0, output.index(patch.x(), y, z), count);
    }

    private void removeMean(int count) {
      for (int i = 0; i < count; i++) {
        mean[i] = (xx[i] + yy[i] + zz[i]) / 3;
      }
      subtract(xx, mean, count);
      subtract(yy, mean, count);
      subtract(zz, mean, count);
    }

    private void findSpread(int count) {
      for (int i = 0; i < count; i++) {
        spread[i] = (xx[i] * xx[i] + yy[i] * yy[i] + zz[i] * zz[i]) / 6;
      }
      for (int i = 0; i < count; i++) {
        spread[i] += (xy[i] * xy[i] + xz[i] * xz[i] + yz[i] * yz[i]) / 3;
      }
      for (int i = 0; i < count; i++) {
        scale[i] = Math.sqrt(spread[i]);
      }
    }

    private void findDeterminant(int count) {
      for (int i = 0; i < count; i++) {
        determinant[i] = xx[i] * (yy[i] * zz[i] - yz[i] * yz[i]);
      }
      for (int i = 0; i < count; i++) {
        determinant[i] -= xy[i] * (xy[i] * zz[i] - yz[i] * xz[i]);
      }
      for (int i = 0; i < count; i++) {
        determinant[i] += xz[i] * (xy[i] * yz[i] - yy[i] * xz[i]);
      }
    }

    /** The cubic's constant d is taken without its sign, so from 0 to 2. */
    private void guessTop(int count) {
      for (int i = 0; i < count; i++) {
        constant[i] = Math.abs(determinant[i]) / (spread[i] * scale[i]);
      }
      for (int i = 0; i < count; i++) {
        top[i] = ROOT_OF_3 + constant[i] * (1 - ROOT_OF_3 / 2);
      }
    }

    private void improveTop(int count) {
      for (int i = 0; i < count; i++) {
        double t = top[i];
        top[i] = (2 * t * t * t + constant[i]) / (3 * t * t - 3);
      }
    }

    private void pickRoots(int count) {
      int rank = which.ordinal();
      for (int i = 0; i < count; i++) {
        // Negating the matrix turns the order of its eigenvalues round.
        double offset =
            determinant[i] < 0 ? -scale[i] * root(top[i], 2 - rank) : scale[i] * root(top[i], rank);
        floats[i] = (float) (spread[i] == 0 ? mean[i] : mean[i] + offset);
      }
    }
  }

  private static void widen(float[] row, double[] result, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = row[i];
    }
  }

  private static void subtract(double[] row, double[] other, int count) {
    for (int i = 0; i < count; i++) {
      row[i] -= other[i];
    }
  }

  /** The root that so many others are larger than, given the largest. */
  private static double root(double top, int larger) {
    if (larger == 0) {
      return top;
    }
    double half = Math.sqrt(Math.max(0, 3 - 0.75 * top * top));
    return (larger == 1 ? half : -half) - top / 2;
  }
}
