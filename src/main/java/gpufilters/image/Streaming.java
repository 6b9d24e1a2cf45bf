package gpufilters.image;

/**
 * How an image that cannot keep everything at hand is worked through: band by band of rows, and
 * each band slab by slab, in order of z.
 */
public interface Streaming {
  Streaming NONE = new Streaming() {};

  /** How many planes it can keep, for a slab and its halo. An RGB plane counts as one. */
  default int planesAtOnce() {
    return Integer.MAX_VALUE;
  }

  /** The rows in a band, without its halo. */
  default int bandHeight() {
    return Integer.MAX_VALUE;
  }

  /** Says that this slab and its halo are read next. No read is under way. */
  default void begin(Region slab) {}
}
