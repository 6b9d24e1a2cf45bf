package gpufilters.graph;

import gpufilters.image.Region;
import java.util.List;

/** Colours with a new {@link Brightness}. As in ImageJ, hue and saturation pass through 8 bits. */
public final class Relight extends Node {
  public Relight(Node colours, Node brightness) {
    super(colours.type(), colours.bounds(), colours, brightness);
  }

  @Override
  public boolean mixesColours() {
    return true;
  }

  @Override
  Region needs(int input, Region target) {
    Region planes = Brightness.planesOf(target);
    return input == 0 ? Brightness.coloursOf(planes) : planes;
  }

  @Override
  double cost() {
    return 40;
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    return kernels.relight(inputs.get(0), inputs.get(1), target);
  }
}
