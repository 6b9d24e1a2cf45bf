package gpufilters.graph;

import gpufilters.image.Region;

/** A step that reads a neighbourhood of each pixel, and keeps the type. */
public abstract class Stencil extends Node {
  private final Outside outside;

  Stencil(Node input, Outside outside) {
    super(input.type(), input.bounds(), input);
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
