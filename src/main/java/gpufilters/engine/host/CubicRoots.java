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
    return (long) elements.size() * Float.BYTES * patch().width();
  }

  @Override
  double cost() {
    return 40;
  }

  @Override
  Consumer<Region> worker(Job job) {
    float[][] rows = Scratch.floats(elements.size(), patch().width());
    return patch ->
        forEachRow(
            job,
            patch,
            (y, z) -> {
              for (int k = 0; k < rows.length; k++) {
                elements.get(k).readRow(patch, y, z, rows[k]);
              }
              for (int i = 0; i < patch.width(); i++) {
                rows[0][i] = (float) solve(rows, i);
              }
              output.write(rows[0], 0, output.index(patch.x(), y, z), patch.width());
            });
  }

  private double solve(float[][] rows, int i) {
    double mean = ((double) rows[0][i] + rows[3][i] + rows[5][i]) / 3;
    double xx = rows[0][i] - mean;
    double xy = rows[1][i];
    double xz = rows[2][i];
    double yy = rows[3][i] - mean;
    double yz = rows[4][i];
    double zz = rows[5][i] - mean;
    double spread = (xx * xx + yy * yy + zz * zz) / 6 + (xy * xy + xz * xz + yz * yz) / 3;
    if (spread == 0) {
      return mean;
    }
    double scale = Math.sqrt(spread);
    double determinant =
        xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * xz) + xz * (xy * yz - yy * xz);
    // Negating the matrix turns the order of its eigenvalues round.
    boolean negates = determinant < 0;
    int larger = negates ? 2 - which.ordinal() : which.ordinal();
    return mean
        + (negates ? -scale : scale) * root(Math.abs(determinant) / (spread * scale), larger);
  }

  /** The root that so many others are larger than, for d from 0 to 2. */
  private static double root(double d, int larger) {
    double top = ROOT_OF_3 + d * (1 - ROOT_OF_3 / 2);
    for (int step = 0; step < NEWTON_STEPS; step++) {
      top = (2 * top * top * top + d) / (3 * top * top - 3);
    }
    if (larger == 0) {
      return top;
    }
    double half = Math.sqrt(Math.max(0, 3 - 0.75 * top * top));
    return (larger == 1 ? half : -half) - top / 2;
  }
}
