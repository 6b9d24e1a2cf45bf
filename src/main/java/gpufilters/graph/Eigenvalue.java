package gpufilters.graph;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.List;

/** One eigenvalue of each voxel's symmetric 3 x 3 matrix. It is NaN unless all six are finite. */
public final class Eigenvalue extends Node {
  /** By signed value. */
  public enum Which {
    LARGEST,
    MIDDLE,
    SMALLEST
  }

  private final Which which;

  /** The elements are floats, in the order xx, xy, xz, yy, yz, zz. */
  public Eigenvalue(Which which, Node... elements) {
    super(PixelType.FLOAT32, elements[0].bounds(), elements);
    this.which = which;
  }

  @Override
  double cost() {
    return 80;
  }

  @Override
  boolean isExact() {
    return false;
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    return kernels.eigenvalue(inputs, which, target);
  }
}
