package gpufilters.image;

import java.nio.Buffer;

/**
 * Pixels to filter: one or more volumes of one size, each filtered on its own. For a 2D filter all
 * planes can form one volume, which lets many small planes travel together.
 */
public interface Source {
  PixelType type();

  /** The size of each volume, starting at the origin. */
  Region bounds();

  int volumes();

  /**
   * Puts a region that lies inside the bounds into a ByteBuffer, ShortBuffer or FloatBuffer, from
   * its position on, x fastest and without gaps. Many threads call this at once.
   */
  void read(int volume, Region region, Buffer pixels);

  default Streaming streaming() {
    return Streaming.NONE;
  }
}
