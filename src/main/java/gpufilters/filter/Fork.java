package gpufilters.filter;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.LinkedHashMap;
import java.util.Map;

/** Runs two operations on one input, which is fetched once, and joins them pixel by pixel. */
final class Fork implements Operation {
  /** The step that makes one block of two. */
  interface Join {
    <B> B apply(Kernels<B> kernels, B first, B second, Region target);
  }

  private final Operation first;
  private final Operation second;
  private final Outside outside;
  private final PixelType resultType;
  private final Join join;

  Fork(Operation first, Operation second, Outside outside, PixelType resultType, Join join) {
    this.first = first;
    this.second = second;
    this.outside = outside;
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
  public double cost() {
    return first.cost() + second.cost() + 1;
  }

  @Override
  public <B> B apply(Kernels<B> kernels, Supply<B> input, Region target) {
    Map<Region, B> fetched = new LinkedHashMap<>();
    for (Piece piece : Piece.of(outside.reach(target, halo()), outside.image())) {
      fetched.put(piece.inImage(), input.get(piece.inImage()));
    }
    Supply<B> shared = region -> covering(fetched, region);
    return join.apply(
        kernels,
        first.apply(kernels, shared, target),
        second.apply(kernels, shared, target),
        target);
  }

  private static <B> B covering(Map<Region, B> fetched, Region region) {
    for (Map.Entry<Region, B> piece : fetched.entrySet()) {
      if (piece.getKey().contains(region)) {
        return piece.getValue();
      }
    }
    throw new IllegalStateException("An operation read " + region + ", beyond its halo");
  }
}
