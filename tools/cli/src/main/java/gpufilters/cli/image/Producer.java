package gpufilters.cli.image;

import java.util.function.Consumer;

/** Makes any box of an output image on demand. Many threads may ask at once. */
public interface Producer {
  /** Hands over every pixel of the box, in blocks, from any thread. A block may come twice. */
  void produce(Box box, Consumer<Block> target);

  /** How far beyond a box the producer reads. */
  default int halo(Dimension axis) {
    return 0;
  }

  /** The axis besides x and y on which a larger box is cheaper than several small ones. */
  default Dimension depthAxis() {
    return Dimension.Z;
  }
}
