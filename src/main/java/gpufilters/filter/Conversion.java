package gpufilters.filter;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.Optional;

/** Keeps every value: passes its input on as it is, or as 32-bit pixels. */
final class Conversion implements Operation {
  private final PixelType type;
  private final boolean toFloat;

  Conversion(PixelType type, boolean toFloat) {
    this.type = type;
    this.toFloat = toFloat && type.isInteger();
  }

  @Override
  public PixelType resultType() {
    return toFloat ? PixelType.FLOAT32 : type;
  }

  @Override
  public Halo halo() {
    return Halo.NONE;
  }

  @Override
  public Optional<Outside> widestBorder() {
    return Optional.empty();
  }

  @Override
  public double cost() {
    return 1;
  }

  /** Passed on, the block is exactly the target only if the supply's is, as a source's is. */
  @Override
  public <B> B apply(Kernels<B> kernels, Supply<B> input, Region target) {
    return toFloat ? kernels.toFloat(input.get(target), target) : input.get(target);
  }
}
