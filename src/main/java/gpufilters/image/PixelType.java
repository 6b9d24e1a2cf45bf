package gpufilters.image;

import java.nio.Buffer;
import java.nio.ByteBuffer;

/** The pixel types that engines filter. An RGB image reaches them as three 8-bit images. */
public enum PixelType {
  UINT8(1),
  UINT16(2),
  FLOAT32(4);

  private final int bytes;

  PixelType(int bytes) {
    this.bytes = bytes;
  }

  public int bytes() {
    return bytes;
  }

  public boolean isInteger() {
    return this != FLOAT32;
  }

  /** The highest level of an integer type. */
  public int maxLevel() {
    return this == UINT8 ? 0xff : 0xffff;
  }

  /** The type of the elements of its arrays. */
  public Class<?> element() {
    return this == UINT8 ? byte.class : this == UINT16 ? short.class : float.class;
  }

  /** A byte[], short[] or float[]. */
  public Object newArray(int length) {
    switch (this) {
      case UINT8:
        return new byte[length];
      case UINT16:
        return new short[length];
      default:
        return new float[length];
    }
  }

  /** The bytes as a ByteBuffer, ShortBuffer or FloatBuffer with a position of its own. */
  public Buffer view(ByteBuffer memory) {
    switch (this) {
      case UINT8:
        return memory.duplicate();
      case UINT16:
        return memory.asShortBuffer();
      default:
        return memory.asFloatBuffer();
    }
  }
}
