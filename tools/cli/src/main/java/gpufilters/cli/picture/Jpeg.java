package gpufilters.cli.picture;

import gpufilters.cli.image.Remarks;
import gpufilters.cli.image.Scale;
import ij.measure.Calibration;
import java.awt.Rectangle;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** JPEG data, in a file of its own or in a TIFF's strips and tiles. */
public final class Jpeg {
  private static final int JFIF = 0xe0;
  private static final int PROFILE = 0xe2;
  private static final int COMMENT = 0xfe;
  private static final int START_OF_SCAN = 0xda;
  private static final int MARKER_BYTES = 2;

  private Jpeg() {}

  /** Where the segments of one kind begin, before the pixels. */
  private static List<Integer> segments(byte[] data, int marker) {
    List<Integer> found = new ArrayList<>();
    int at = MARKER_BYTES;
    while (at + 4 <= data.length && data[at] == (byte) 0xff) {
      int kind = data[at + 1] & 0xff;
      if (kind == START_OF_SCAN) {
        break;
      }
      if (kind == marker) {
        found.add(at);
      }
      at += kind == 0xff ? 1 : MARKER_BYTES + ByteBuffer.wrap(data).getChar(at + MARKER_BYTES);
    }
    return found;
  }

  /** ImageIO would change the values by a colour profile, or fail on it. ImageJ ignores it. */
  static ImageInputStream withoutProfile(byte[] data) {
    segments(data, PROFILE).forEach(at -> data[at + 1] = (byte) COMMENT);
    return new MemoryCacheImageInputStream(new ByteArrayInputStream(data));
  }

  static Calibration scale(byte[] data, Remarks remarks) {
    for (int at : segments(data, JFIF)) {
      ByteBuffer header = ByteBuffer.wrap(data);
      boolean jfif = at + 16 <= data.length && header.getInt(at + 4) == 0x4a464946;
      if (jfif && (data[at + 11] == 1 || data[at + 11] == 2)) {
        double microns = data[at + 11] == 1 ? Scale.MICRONS_PER_INCH : Scale.MICRONS_PER_CENTIMETRE;
        return Scale.ofPicture(
            microns / header.getChar(at + 12), microns / header.getChar(at + 14), remarks);
      }
    }
    return new Calibration();
  }

  /**
   * The samples of a strip or tile, pixel by pixel.
   *
   * @param tables those that all tiles share; may be empty
   * @param luma whether the TIFF says that the colours are YCbCr
   */
  public static byte[] decodeTile(
      byte[] tables, byte[] tile, int width, int rows, int samples, boolean luma)
      throws IOException {
    byte[] data = tile;
    if (tables.length > 2 * MARKER_BYTES && tile.length > MARKER_BYTES) {
      // Each is a stream of its own, between a marker for the start and one for the end.
      data = Arrays.copyOf(tables, tables.length + tile.length - 2 * MARKER_BYTES);
      System.arraycopy(
          tile, MARKER_BYTES, data, tables.length - MARKER_BYTES, tile.length - MARKER_BYTES);
    }
    boolean converts = samples == 3 && (luma || !segments(data, JFIF).isEmpty());
    Raster raster =
        Picture.withReader(withoutProfile(data), "jpeg", reader -> raster(reader, width, rows));
    if (raster.getNumBands() != samples) {
      throw new IOException("it has another number of colours than its page");
    }
    byte[] pixels = new byte[width * rows * samples];
    int[] row = new int[width * samples];
    for (int y = 0; y < rows; y++) {
      raster.getPixels(0, y, width, 1, row);
      for (int x = 0; converts && x < row.length; x += 3) {
        toRgb(row, x);
      }
      for (int i = 0; i < row.length; i++) {
        pixels[y * row.length + i] = (byte) Math.max(0, Math.min(row[i], 0xff));
      }
    }
    return pixels;
  }

  private static Raster raster(ImageReader reader, int width, int rows) throws IOException {
    if (reader.getWidth(0) < width || reader.getHeight(0) < rows) {
      throw new IOException("it is smaller than its page says");
    }
    ImageReadParam part = reader.getDefaultReadParam();
    part.setSourceRegion(new Rectangle(width, rows));
    return reader.readRaster(0, part);
  }

  private static void toRgb(int[] row, int at) {
    int luma = row[at];
    int blue = row[at + 1] - 128;
    int red = row[at + 2] - 128;
    row[at] = luma + (int) Math.round(1.402 * red);
    row[at + 1] = luma + (int) Math.round(-0.34414 * blue - 0.71414 * red);
    row[at + 2] = luma + (int) Math.round(1.772 * blue);
  }
}
