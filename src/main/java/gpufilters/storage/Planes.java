package gpufilters.storage;

import gpufilters.image.Region;
import gpufilters.image.Streaming;

/** An input's planes, counted from 0, as arrays of whole rows. */
@FunctionalInterface
interface Planes {
  Object get(int index);

  /** Where a region of a plane lies in its array, which may hold only some of the rows. */
  default Region locate(Region region) {
    return region;
  }

  default Streaming streaming() {
    return Streaming.NONE;
  }
}
