package gpufilters.cli.image;

import gpufilters.image.Axis;
import gpufilters.image.Region;
import gpufilters.image.Sink;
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
    Grid blocks = units.joined(this, FileLimits.BLOCK_BYTES / pixelBytes);
    blocks.forEach(
        FileLimits.blocksAtOnce(blocks, pixelBytes),
        box -> work.accept(box.intersect(units.area())));
  }

  /** How far beyond a box the producer reads. */
  default int halo(Axis axis) {
    return 0;
  }

  /** The axis besides x and y on which a larger box is cheaper than several small ones. */
  default Axis depthAxis() {
    return Axis.Z;
  }
}
