package gpufilters.filter;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.Optional;

/** One operation on the result of another, which never leaves the engine. */
final class Sequence implements Operation {
  private final Operation first;
  private final Operation second;

  /** Nests to the right, so that each step knows all that the rest of its chain will read. */
  static Operation of(Operation first, Operation second) {
    if (first instanceof Sequence) {
      Sequence steps = (Sequence) first;
      return of(steps.first, of(steps.second, second));
    }
    return new Sequence(first, second);
  }

  private Sequence(Operation first, Operation second) {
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
  public Optional<Outside> widestBorder() {
    return Outside.widest(first, second);
  }

  @Override
  public double cost() {
    return first.cost() + second.cost();
  }

  @Override
  public <B> B apply(Kernels<B> kernels, Supply<B> input, Region target) {
    Supply<B> between = region -> first.apply(kernels, input, region);
    // A step that wraps pulls several pieces. Passed up a chain, they would multiply at each step.
    boolean wraps = second.widestBorder().filter(Outside::wraps).isPresent();
    return second.apply(kernels, wraps ? new Fetched<>(between, second, target) : between, target);
  }
}
