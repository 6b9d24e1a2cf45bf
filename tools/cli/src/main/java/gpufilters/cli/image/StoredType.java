package gpufilters.cli.image;

import gpufilters.image.PixelType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;

/** The types of pixels in files, under NumPy's names, and what each is filtered as. */
public enum StoredType {
  BOOL(1, PixelType.UINT8),
  UINT8(1, PixelType.UINT8),
  INT8(1, PixelType.UINT16),
  UINT16(2, PixelType.UINT16),
  INT16(2, PixelType.UINT16),
  UINT32(4, PixelType.FLOAT32),
  INT32(4, PixelType.FLOAT32),
  UINT64(8, PixelType.FLOAT32),
  INT64(8, PixelType.FLOAT32),
  FLOAT16(2, PixelType.FLOAT32),
  FLOAT32(4, PixelType.FLOAT32),
  FLOAT64(8, PixelType.FLOAT32);

  private final int bytes;
  private final PixelType type;

  StoredType(int bytes, PixelType type) {
    this.bytes = bytes;
    this.type = type;
  }

  public static StoredType named(String name) {
    return Arrays.stream(values())
        .filter(each -> each.label().equals(name))
        .findFirst()
        .orElseThrow(() -> FileLimits.unsupportedType(name));
  }

  /** The type in which such an image is written. */
  public static StoredType of(ImageInfo info) {
    return switch (info.type()) {
      case UINT8 -> UINT8;
      case UINT16 -> info.signed() ? INT16 : UINT16;
      case FLOAT32 -> FLOAT32;
    };
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public int bytes() {
    return bytes;
  }

  public PixelType type() {
    return type;
  }

  /** Whether it becomes signed 16-bit. */
  public boolean signed() {
    return this == INT8 || this == INT16;
  }

  boolean losesDigits() {
    return bytes >= Float.BYTES && this != FLOAT32;
  }

  /** The same values as unsigned bytes, as 16-bit integers of the same sign, or as floats. */
  public ByteBuffer converted(ByteBuffer stored) {
    if (this == UINT8 || this == UINT16 || this == INT16 || this == FLOAT32) {
      return stored;
    }
    ByteBuffer pixels = ByteBuffer.allocate(stored.limit() / bytes * type.bytes());
    pixels.order(stored.order());
    for (int at = 0; at < stored.limit(); at += bytes) {
      switch (this) {
        case BOOL -> pixels.put((byte) (stored.get(at) == 0 ? 0 : 1));
        case INT8 -> pixels.putShort(stored.get(at));
        case UINT32 -> pixels.putFloat((float) Integer.toUnsignedLong(stored.getInt(at)));
        case INT32 -> pixels.putFloat((float) stored.getInt(at));
        case UINT64 -> pixels.putFloat(unsigned(stored.getLong(at)));
        case INT64 -> pixels.putFloat((float) stored.getLong(at));
        case FLOAT16 -> pixels.putFloat(half(stored.getShort(at)));
        default -> pixels.putFloat((float) stored.getDouble(at));
      }
    }
    return pixels.flip();
  }

  /** The lowest bit stays, because it can break a tie in the rounding. */
  private static float unsigned(long value) {
    return value >= 0 ? (float) value : 2 * (float) ((value >>> 1) | (value & 1));
  }

  private static float half(short bits) {
    int exponent = (bits >> 10) & 0x1f;
    int fraction = bits & 0x3ff;
    float size =
        switch (exponent) {
          case 0 -> Math.scalb((float) fraction, -24);
          case 0x1f -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
          default -> Math.scalb((float) (fraction | 0x400), exponent - 25);
        };
    return bits < 0 ? -size : size;
  }
}
