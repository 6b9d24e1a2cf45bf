package gpufilters.graph;

import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.List;

/** Where a graph starts: the volume that a job reads. */
public final class Input extends Node {
  /** Null for the job's image; otherwise pixels that the graph brings with it. */
  public final Block own;

  public Input(PixelType type, Region bounds) {
    super(type, bounds);
    own = null;
  }

  public Input(Region volume, Block own) {
    super(own.type(), volume.with(Axis.Z, own.bounds()));
    this.own = own;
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
