package gpufilters.image;

/** Pixels on five axes, wherever they lie: in ImageJ, in ImgLib2, in a file, or yet to be made. */
public interface Image extends Spacing {
  PixelType type();

  Region bounds();

  /** Fills a block that lies inside the bounds. Many threads may call this at once. */
  void read(Block target);

  /** Whether the channels are, three at a time, the colours of 8-bit RGB pixels. */
  default boolean isRgb() {
    return false;
  }

  /** Whether the levels stand for signed 16-bit values, which are 32768 lower. */
  default boolean isSigned() {
    return false;
  }

  /**
   * Whether low values are shown bright. ImageJ heeds that where an option says bright or light.
   */
  default boolean hasInvertedLut() {
    return false;
  }

  /** The value that each level stands for, or null if it stands for itself. */
  default float[] values() {
    return null;
  }

  default Streaming streaming() {
    return Streaming.NONE;
  }
}
