package gpufilters.filter;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.Optional;

/**
 * What to compute, in pixels, for one image size and type. An operation is immutable and says how
 * to make any region of its result from an engine's {@link Kernels}, so each runs on every engine.
 */
public interface Operation {
  PixelType resultType();

  Halo halo();

  /** The border that reaches furthest, which is wrap if any step has it; none if none reads one. */
  Optional<Outside> widestBorder();

  /** Roughly the arithmetic steps per pixel on a CPU: enough to tell a tiny job from a real one. */
  double cost();

  /** Computes a block that is exactly the target. */
  <B> B apply(Kernels<B> kernels, Supply<B> input, Region target);
}
