package gpufilters.image;

import java.nio.Buffer;

/** Where a result goes. It has the source's volumes and bounds, and the operation's result type. */
public interface Sink {
  /**
   * Takes a region from a ByteBuffer, ShortBuffer or FloatBuffer, from its position on, x fastest
   * and without gaps. Many threads call this at once, with regions that do not overlap. A region
   * comes again if its slab is retried after a device failed.
   */
  void write(int volume, Region region, Buffer pixels);

  /**
   * A hint that a plane is about to be written, so that its memory can be allocated while the
   * device works. It may run beside or after the writes to that plane, but not after its finish.
   */
  default void prepare(int volume, int z) {}

  /** Says that every pixel of this slab has been written for the last time. */
  default void finish(int volume, Region slab) {}

  /** How many unfinished planes this sink can hold. */
  default int planesAtOnce() {
    return Integer.MAX_VALUE;
  }
}
