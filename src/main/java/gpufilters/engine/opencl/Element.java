package gpufilters.engine.opencl;

import gpufilters.image.PixelType;
import java.util.Locale;

/** What a device buffer holds, by its name in OpenCL C. */
enum Element {
  UCHAR(1),
  USHORT(2),
  UINT(4),
  ULONG(8),
  FLOAT(4),
  ULONG2(16),
  FLOAT4(16);

  private final int bytes;

  Element(int bytes) {
    this.bytes = bytes;
  }

  static Element of(PixelType type) {
    return type == PixelType.UINT8 ? UCHAR : type == PixelType.UINT16 ? USHORT : FLOAT;
  }

  int bytes() {
    return bytes;
  }

  int maxLevel() {
    return this == UCHAR ? 0xff : 0xffff;
  }

  /** A value of this type as the bits that a kernel reads. */
  long bits(double value) {
    return this == FLOAT ? Float.floatToIntBits((float) value) : (long) value;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
