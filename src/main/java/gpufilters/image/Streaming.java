package gpufilters.image;

/**
 * How a source that cannot keep everything at hand is worked through: band by band of rows, and
 * each band slab by slab, in order of z.
 */
public interface Streaming {
  Streaming NONE = new Streaming() {};

  /** How many planes it can keep, for a slab and its halo. */
  default int planesAtOnce() {
    return Integer.MAX_VALUE;
  }

  /** The rows in a band, without its halo. */
  default int bandHeight() {
    return Integer.MAX_VALUE;
  }

  /** How many neighbouring volumes are stored in the same planes, and so take each slab in turn. */
  default int volumesTogether() {
    return 1;
  }

  /** Says that this slab and its halo are read next. No read is under way. */
  default void begin(Region slab) {}
}
