package gpufilters.image;

import java.util.List;

/** Where an image is copied to. */
public interface Sink {
  /**
   * Takes a block, which lasts only for the call. Many threads call this at once, with blocks that
   * do not overlap. A block comes again if its slab is retried after a device failed.
   */
  void write(Block block);

  /**
   * A hint that a plane is about to be written, so that its memory can be allocated while the
   * device works. It may run beside or after the writes to that plane, but not after its finish.
   */
  default void prepare(Region plane) {}

  /** Says that every pixel of these boxes has been written for the last time. */
  default void finish(List<Region> boxes) {}

  /** How many unfinished planes this sink can hold. An RGB plane counts as one. */
  default int planesAtOnce() {
    return Integer.MAX_VALUE;
  }
}
