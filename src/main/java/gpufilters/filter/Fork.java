package gpufilters.filter;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.Optional;

/** Runs two operations on one input, which is fetched once, and joins them pixel by pixel. */
final class Fork implements Operation {
  /** The step that makes one block of two. */
  interface Join {
    <B> B apply(Kernels<B> kernels, B first, B second, Region target);
  }

  private final Operation first;
  private final Operation second;
  private final PixelType resultType;
  private final Join join;

  Fork(Operation first, Operation second, PixelType resultType, Join join) {
    this.first = first;
    this.second = second;
    this.resultType = resultType;
    this.join = join;
  }

  @Override
  public PixelType resultType() {
    return resultType;
  }

  @Override
  public Halo halo() {
    return first.halo().max(second.halo());
  }

  @Override
  public Optional<Outside> widestBorder() {
    return Outside.widest(first, second);
  }

  @Override
  public double cost() {
    return first.cost() + second.cost() + 1;
  }

  @Override
  public <B> B apply(Kernels<B> kernels, Supply<B> input, Region target) {
    Supply<B> shared = new Fetched<>(input, this, target);
    return join.apply(
        kernels,
        first.apply(kernels, shared, target),
        second.apply(kernels, shared, target),
        target);
  }
}
