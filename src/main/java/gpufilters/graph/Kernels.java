package gpufilters.graph;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.List;

/**
 * The steps that an engine can take on blocks. A block knows its type and its region of the image.
 * Each step but {@link #paste} leaves its inputs alone and returns a new block that is exactly the
 * target, of its node's type. Inputs may cover more than is needed.
 *
 * <p>A {@link Stencil}'s input covers the target's {@link Outside#reach}, and {@link
 * Outside#locate} finds its pixels. No output bit may depend on the target's position or size.
 *
 * @param <B> the engine's block of pixels
 */
public interface Kernels<B> {
  /** Has {@code Job.read} fill a block. */
  B read(Input input, Region target);

  B blur(B input, Blur blur, Region target);

  B reduce(B input, Reduction reduction, Region target);

  B select(B input, Selection selection, Region target);

  B correlate(B input, Correlation correlation, Region target);

  B sumInOrder(B input, OrderedSum sum, Region target);

  B roll(B input, RollingBall ball, Region target);

  B findEdges(B input, Sobel sobel, Region target);

  B weigh(B input, Taps taps, Region target);

  B eigenvalue(List<B> elements, Eigenvalue.Which which, Region target);

  B brightness(B colours, Region target);

  B relight(B colours, B brightness, Region target);

  B combine(B first, B second, Formula formula, PixelType type, Region target);

  /** The target holds all words of its totals. */
  B project(B planes, B totals, Projection projection, Region target);

  /** A block to {@link #paste} into. Its region may run past the image's edges. */
  B allocate(PixelType type, Region region);

  /** Copies a region of one block to an equally large region of another. */
  void paste(B from, Region fromRegion, B to, Region toRegion);

  /** Says that no later step reads this block. */
  void free(B block);
}
