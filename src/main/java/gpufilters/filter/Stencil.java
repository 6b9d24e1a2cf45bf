package gpufilters.filter;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.Optional;

/** An operation that is one step of an engine, and reads a neighbourhood of each pixel. */
public abstract class Stencil implements Operation {
  private final PixelType type;
  private final Outside outside;

  Stencil(PixelType type, Outside outside) {
    this.type = type;
    this.outside = outside;
  }

  /** The type of the result, and of the input too. */
  @Override
  public final PixelType resultType() {
    return type;
  }

  public final Outside outside() {
    return outside;
  }

  @Override
  public final Optional<Outside> widestBorder() {
    return Optional.of(outside);
  }

  @Override
  public final <B> B apply(Kernels<B> kernels, Supply<B> input, Region target) {
    Region reach = outside.reach(target, halo());
    if (outside.image().contains(reach)) {
      return run(kernels, input.get(reach), target);
    }
    B wrapped = kernels.allocate(type, reach);
    for (Piece piece : Piece.of(reach, outside.image())) {
      kernels.paste(input.get(piece.inImage()), piece.inImage(), wrapped, piece.inReach());
    }
    return run(kernels, wrapped, target);
  }

  abstract <B> B run(Kernels<B> kernels, B input, Region target);
}
