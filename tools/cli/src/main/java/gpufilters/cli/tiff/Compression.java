package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.Streams;
import ij.io.FileInfo;
import ij.io.ImageReader;
import java.io.IOException;

/**
 * The TIFF compressions that can be read. Those of algart-tiff are not used: on a damaged tile its
 * Deflate never returns, and its LZW fills in zeros.
 */
enum Compression {
  NONE,
  LZW,
  DEFLATE,
  PACK_BITS,
  ZSTD;

  static Compression of(int code) {
    return switch (code) {
      case 1 -> NONE;
      case 5 -> LZW;
      case 8, 32946 -> DEFLATE;
      case 32773 -> PACK_BITS;
      case 50000 -> ZSTD;
      case 6, 7 -> throw unsupported("JPEG");
      case 33003, 33004, 33005, 34712 -> throw unsupported("JPEG 2000");
      default -> throw unsupported("method " + code);
    };
  }

  private static FilterException unsupported(String name) {
    return new FilterException(
        "The pixels are compressed with "
            + name
            + ". Save them uncompressed, or with LZW, Deflate, PackBits or Zstd.");
  }

  boolean takesPredictor() {
    return this != NONE && this != PACK_BITS;
  }

  /** At least so many bytes; some writers pad the last strip. */
  byte[] decode(byte[] data, int size) {
    try {
      byte[] decoded =
          switch (this) {
            case NONE -> data;
            case LZW -> Lzw.decode(data, size);
            case DEFLATE -> Streams.ZLIB.decode(data, size);
            case ZSTD -> Streams.ZSTD.decode(data, size);
            case PACK_BITS -> new ImageReader(new FileInfo()).packBitsUncompress(data, size);
          };
      if (decoded.length < size) {
        throw new IOException("it ends early");
      }
      return decoded;
    } catch (IOException | IndexOutOfBoundsException e) {
      throw new FilterException("A strip or tile is damaged: " + e.getMessage() + ".", e);
    }
  }
}
