package gpufilters.graph;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.List;

/** Where a graph starts: the volume that a job reads. */
public final class Input extends Node {
  public Input(PixelType type, Region bounds) {
    super(type, bounds);
  }

  @Override
  double cost() {
    return 0;
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    return kernels.read(this, target);
  }
}
