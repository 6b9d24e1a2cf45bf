package gpufilters.cli.image;

import gpufilters.image.Axis;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Makes any box of an output image on demand. Many threads may ask at once. */
public interface Producer {
  /** Hands over every pixel of the box, in blocks, from any thread. A block may come twice. */
  void produce(Region box, Sink target);

  /**
   * Cuts an area into blocks of whole units, and has the work done for each, perhaps for several at
   * once. The work is to ask for the block's pixels and store them.
   *
   * @param held whether the work holds all of a block's pixels in memory
   */
  default void inBlocks(Grid units, int pixelBytes, boolean held, Consumer<Region> work) {
    Grid blocks = joined(units, FileLimits.BLOCK_BYTES / pixelBytes);
    blocks.forEach(
        FileLimits.blocksAtOnce(blocks, pixelBytes),
        box -> work.accept(box.intersect(units.area())));
  }

  /** The engines that have run so far. Those of other processes may be added. */
  default Set<String> engines() {
    return new HashSet<>();
  }

  /** Joins units into the blocks of at most so many pixels that are cheapest to make. */
  default Grid joined(Grid units, long maxPixels) {
    return units.joined(Axis.Z, axis -> 0, maxPixels);
  }
}
