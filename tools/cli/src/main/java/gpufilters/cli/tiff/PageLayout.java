package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.FileLimits;
import gpufilters.image.PixelType;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;
import net.algart.matrices.tiff.TiffIFD;
import net.algart.matrices.tiff.tags.Tags;

/**
 * How a TIFF page stores its pixels. A strip counts as a tile as wide as the page.
 *
 * @param planar whether each sample has tiles of its own
 */
record PageLayout(
    int width,
    int height,
    int samples,
    PixelType type,
    boolean signed,
    int photometric,
    boolean planar,
    boolean tiled,
    int tileWidth,
    int tileHeight,
    Compression compression,
    Predictor predictor,
    ByteOrder order) {
  static final int WHITE_IS_ZERO = 0;
  static final int BLACK_IS_ZERO = 1;
  static final int RGB = 2;
  static final int PALETTE = 3;

  static PageLayout of(TiffIFD page) throws IOException {
    int width = FileLimits.side(page.reqLong(Tags.IMAGE_WIDTH), "the width");
    int height = FileLimits.side(page.reqLong(Tags.IMAGE_LENGTH), "the height");
    Compression compression = Compression.of(page.getInt(Tags.COMPRESSION, 1));
    int photometric = page.getInt(Tags.PHOTOMETRIC_INTERPRETATION, BLACK_IS_ZERO);
    if (photometric > PALETTE) {
      throw new FilterException(
          "The colours are CMYK, YCbCr, Lab or the like (photometric interpretation "
              + photometric
              + "). Save the image as RGB or grey.");
    }
    if (page.isReversedFillOrder()) {
      throw new FilterException("The bits of each byte are reversed (FillOrder 2).");
    }
    int format = page.getIntArray(Tags.SAMPLE_FORMAT) == null ? 1 : same(page, Tags.SAMPLE_FORMAT);
    int bits = page.containsKey(Tags.BITS_PER_SAMPLE) ? same(page, Tags.BITS_PER_SAMPLE) : 1;
    int samples = FileLimits.side(page.getSamplesPerPixel(), "the number of samples");
    return new PageLayout(
        width,
        height,
        samples,
        type(format, bits),
        format == TiffIFD.SAMPLE_FORMAT_INT,
        photometric,
        samples > 1 && page.isPlanarSeparated(),
        page.hasTileInformation(),
        FileLimits.side(page.getTileSizeX(), "the tile width"),
        FileLimits.side(page.getTileSizeY(), "the tile height"),
        compression,
        compression.takesPredictor() ? Predictor.of(page.optPredictorCode()) : Predictor.NONE,
        page.getByteOrder());
  }

  private static int same(TiffIFD page, int tag) throws IOException {
    int[] values = Arrays.stream(page.getIntArray(tag)).distinct().toArray();
    if (values.length != 1) {
      throw new FilterException("The samples of a pixel differ in their type.");
    }
    return values[0];
  }

  private static PixelType type(int format, int bits) {
    String name =
        switch (format) {
          case TiffIFD.SAMPLE_FORMAT_UINT -> "unsigned";
          case TiffIFD.SAMPLE_FORMAT_INT -> "signed";
          case TiffIFD.SAMPLE_FORMAT_IEEEFP -> "floating-point";
          default -> "complex or untyped";
        };
    return switch (name + " " + bits) {
      case "unsigned 8" -> PixelType.UINT8;
      case "unsigned 16", "signed 16" -> PixelType.UINT16;
      case "floating-point 32" -> PixelType.FLOAT32;
      default -> throw FileLimits.unsupportedType(name + " " + bits + "-bit");
    };
  }

  boolean isRgb() {
    return photometric == RGB && samples == 3 && type == PixelType.UINT8;
  }

  int samplesPerTile() {
    return planar ? 1 : samples;
  }

  long rowBytes() {
    return (long) tileWidth * samplesPerTile() * type.bytes();
  }

  long pageBytes() {
    return (long) width * height * samples * type.bytes();
  }

  long tileCount() {
    return tileIndex(0, 0, planar ? samples : 1);
  }

  /** The tile that holds a pixel's sample, which must be 0 unless the page is planar. */
  long tileIndex(int x, int y, int sample) {
    long across = (width - 1L) / tileWidth + 1;
    long down = (height - 1L) / tileHeight + 1;
    return (sample * down + y / tileHeight) * across + x / tileWidth;
  }

  /** The rows stored for the tile that starts at y: only strips end with the page. */
  int storedRows(int y) {
    return tiled ? tileHeight : Math.min(tileHeight, height - y);
  }
}
