package gpufilters.graph;

import gpufilters.image.Region;
import java.util.List;

/** ImageJ's Find Edges: the length of Sobel's gradient, which integer types round down. */
public final class Sobel extends Stencil {
  public Sobel(Node input, Outside outside) {
    super(input, outside);
  }

  @Override
  public Halo halo() {
    return new Halo(1, 1, 0);
  }

  @Override
  double cost() {
    return 25;
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    return kernels.findEdges(inputs.get(0), this, target);
  }
}
