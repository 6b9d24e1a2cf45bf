package gpufilters.graph;

import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.List;

/** The highest colour of each pixel, in a volume whose planes are red, green and blue in turn. */
public final class Brightness extends Node {
  public static final int COLOURS = 3;

  public Brightness(Node colours) {
    super(colours.type(), planesOf(colours.bounds()), colours);
  }

  /** The planes of brightness that a region of colours belongs to. */
  public static Region planesOf(Region colours) {
    int first = colours.z() / COLOURS;
    return colours.with(Axis.Z, first, (colours.end(Axis.Z) - 1) / COLOURS - first + 1);
  }

  static Region coloursOf(Region planes) {
    return planes.with(Axis.Z, planes.z() * COLOURS, planes.depth() * COLOURS);
  }

  @Override
  Region needs(int input, Region target) {
    return coloursOf(target);
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    return kernels.brightness(inputs.get(0), target);
  }
}
