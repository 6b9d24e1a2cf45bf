package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.Streams;
import gpufilters.cli.picture.Jpeg;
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
  ZSTD,
  JPEG;

  static Compression of(int code) {
    return switch (code) {
      case 0, 1 -> NONE;
      case 5 -> LZW;
      case 8, 32946 -> DEFLATE;
      case 32773 -> PACK_BITS;
      case 50000 -> ZSTD;
      case 7 -> JPEG;
      case 2, 3, 4 -> throw unsupported("a fax code (CCITT)");
      case 6 -> throw unsupported("the JPEG of before 1995");
      case 34925 -> throw unsupported("LZMA");
      case 34887 -> throw unsupported("LERC");
      case 50001, 34927 -> throw unsupported("WebP");
      case 50002, 52546 -> throw unsupported("JPEG XL");
      case 22610, 34934 -> throw unsupported("JPEG XR");
      case 33003, 33004, 33005, 34712 -> throw unsupported("JPEG 2000");
      default -> throw unsupported("method " + code);
    };
  }

  static FilterException unsupported(String name) {
    return new FilterException(
        "The pixels are compressed with "
            + name
            + ". Save them again, uncompressed or with LZW, Deflate, PackBits or Zstd.");
  }

  boolean takesPredictor() {
    return this != NONE && this != PACK_BITS && this != JPEG;
  }

  /** At least so many rows; some writers pad the last strip. */
  byte[] decode(byte[] data, Page page, int rows) {
    PageLayout layout = page.layout();
    int size = Math.toIntExact(rows * layout.rowBytes());
    try {
      byte[] decoded =
          switch (this) {
            case NONE -> data;
            case JPEG ->
                Jpeg.decodeTile(
                    page.jpegTables(),
                    data,
                    layout.tileWidth(),
                    rows,
                    layout.samplesPerTile(),
                    layout.photometric() == PageLayout.LUMA_CHROMA);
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
