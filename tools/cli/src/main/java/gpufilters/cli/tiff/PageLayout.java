package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.StoredType;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import net.algart.matrices.tiff.TiffIFD;
import net.algart.matrices.tiff.tags.Tags;

/**
 * How a TIFF page stores its pixels. A strip counts as a tile as wide as the page.
 *
 * @param bits of one sample, which may be fewer than its type has
 * @param planar whether each sample has tiles of its own
 */
record PageLayout(
    int width,
    int height,
    int samples,
    StoredType stored,
    int bits,
    boolean reversedBits,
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
  static final int LUMA_CHROMA = 6;

  static PageLayout of(TiffIFD page) throws IOException {
    int width = FileLimits.side(page.reqLong(Tags.IMAGE_WIDTH), "the width");
    int height = FileLimits.side(page.reqLong(Tags.IMAGE_LENGTH), "the height");
    Compression compression = Compression.of(page.getInt(Tags.COMPRESSION, 1));
    int photometric = page.getInt(Tags.PHOTOMETRIC_INTERPRETATION, BLACK_IS_ZERO);
    int format = page.getIntArray(Tags.SAMPLE_FORMAT) == null ? 1 : same(page, Tags.SAMPLE_FORMAT);
    int bits = page.containsKey(Tags.BITS_PER_SAMPLE) ? same(page, Tags.BITS_PER_SAMPLE) : 1;
    int samples = FileLimits.side(page.getSamplesPerPixel(), "the number of samples");
    PageLayout layout =
        new PageLayout(
            width,
            height,
            samples,
            type(format, bits),
            bits,
            page.isReversedFillOrder(),
            photometric,
            samples > 1 && page.isPlanarSeparated(),
            page.hasTileInformation(),
            FileLimits.side(page.getTileSizeX(), "the tile width"),
            FileLimits.side(page.getTileSizeY(), "the tile height"),
            compression,
            compression.takesPredictor() ? Predictor.of(page.optPredictorCode()) : Predictor.NONE,
            page.getByteOrder());
    layout.check();
    return layout;
  }

  private void check() {
    boolean jpeg = compression == Compression.JPEG;
    if (photometric > PALETTE && !(photometric == LUMA_CHROMA && jpeg && samplesPerTile() == 3)) {
      throw new FilterException(
          "The colours are CMYK, YCbCr, Lab or the like (photometric interpretation "
              + photometric
              + "). Save the image as RGB or grey.");
    }
    if (jpeg && bits != Byte.SIZE) {
      throw Compression.unsupported(bits + "-bit JPEG");
    }
    if (isPacked() && predictor != Predictor.NONE) {
      throw Compression.unsupported("a predictor on " + bits + "-bit samples");
    }
  }

  private static int same(TiffIFD page, int tag) throws IOException {
    int[] values = Arrays.stream(page.getIntArray(tag)).distinct().toArray();
    if (values.length != 1) {
      throw new FilterException("The samples of a pixel differ in their type.");
    }
    return values[0];
  }

  private static StoredType type(int format, int bits) {
    if (format == TiffIFD.SAMPLE_FORMAT_UINT && bits >= 1 && bits <= Short.SIZE) {
      return bits == 1 ? StoredType.BOOL : bits <= Byte.SIZE ? StoredType.UINT8 : StoredType.UINT16;
    }
    return StoredType.named(
        switch (format) {
          case TiffIFD.SAMPLE_FORMAT_UINT -> "uint" + bits;
          case TiffIFD.SAMPLE_FORMAT_INT -> "int" + bits;
          case TiffIFD.SAMPLE_FORMAT_IEEEFP -> "float" + bits;
          default -> "complex or untyped";
        });
  }

  boolean isRgb() {
    return (photometric == RGB || photometric == LUMA_CHROMA)
        && samples == 3
        && stored == StoredType.UINT8
        && !isPacked();
  }

  /** Whether samples share bytes. */
  boolean isPacked() {
    return bits % Byte.SIZE != 0;
  }

  /** Whether both can be planes of one image. Their strips and compression may differ. */
  boolean goesWith(PageLayout other) {
    return dimensions().equals(other.dimensions())
        && stored == other.stored
        && bits == other.bits
        && photometric == other.photometric
        && tiled == other.tiled
        && (!tiled || (tileWidth == other.tileWidth && tileHeight == other.tileHeight));
  }

  /** The axes of the page, the slowest first. */
  List<Dimension> dimensions() {
    List<Dimension> plane = List.of(new Dimension('Y', height), new Dimension('X', width));
    List<Dimension> pixel =
        samples > 1 ? List.of(new Dimension(Dimension.SAMPLES, samples)) : List.of();
    return planar ? Dimension.joined(pixel, plane) : Dimension.joined(plane, pixel);
  }

  int samplesPerTile() {
    return planar ? 1 : samples;
  }

  long rowBytes() {
    return ((long) tileWidth * samplesPerTile() * bits + Byte.SIZE - 1) / Byte.SIZE;
  }

  /** Of a page of strips; tiles take at least as many. */
  long pageBytes() {
    long row = ((long) width * samplesPerTile() * bits + Byte.SIZE - 1) / Byte.SIZE;
    return row * height * (planar ? samples : 1);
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
