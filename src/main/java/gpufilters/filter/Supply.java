package gpufilters.filter;

import gpufilters.image.Region;

/**
 * An operation's input, pulled block by block.
 *
 * @param <B> an engine's block of pixels
 */
@FunctionalInterface
public interface Supply<B> {
  /** A block inside the image that covers at least this region, which lies inside it too. */
  B get(Region region);
}
