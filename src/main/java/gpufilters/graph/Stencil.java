package gpufilters.graph;

import gpufilters.image.PixelType;
import gpufilters.image.Region;

/** A step that reads a neighbourhood of each pixel. Most keep the type. */
public abstract class Stencil extends Node {
  private final Outside outside;

  Stencil(Node input, Outside outside) {
    this(input, outside, input.type());
  }

  Stencil(Node input, Outside outside, PixelType type) {
    super(type, input.bounds(), input);
    this.outside = outside;
  }

  public final Outside outside() {
    return outside;
  }

  @Override
  final Region needs(int input, Region target) {
    return outside.reach(target, halo());
  }
}
