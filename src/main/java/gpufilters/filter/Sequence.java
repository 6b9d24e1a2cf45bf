package gpufilters.filter;

import gpufilters.image.PixelType;
import gpufilters.image.Region;

/** One operation on the result of another, which never leaves the engine. */
final class Sequence implements Operation {
  private final Operation first;
  private final Operation second;

  Sequence(Operation first, Operation second) {
    this.first = first;
    this.second = second;
  }

  @Override
  public PixelType resultType() {
    return second.resultType();
  }

  @Override
  public Halo halo() {
    return first.halo().plus(second.halo());
  }

  @Override
  public double cost() {
    return first.cost() + second.cost();
  }

  @Override
  public <B> B apply(Kernels<B> kernels, Supply<B> input, Region target) {
    return second.apply(kernels, region -> first.apply(kernels, input, region), target);
  }
}
