package gpufilters.cli.picture;

import gpufilters.FilterException;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.StoredPixels;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/** A PNG or JPEG file. A palette is replaced by its colours, and alpha is one more channel. */
public final class Picture extends ImageFile {
  private static final int PNG_SIGNATURE_BYTES = 8;
  private static final int PNG_CHUNK_FRAME_BYTES = 12;

  private final Path path;
  private final String format;

  private Picture(Path path, String format, ImageInfo info) {
    super(info, info.bounds());
    this.path = path;
    this.format = format;
  }

  /** The format is ImageIO's name for it. */
  public static Picture open(Path path, String format) throws IOException {
    ImageInfo info = withReader(path, format, Picture::describe);
    if (format.equals("png")) {
      refuseAnimation(path);
    }
    return new Picture(path, format, info);
  }

  private static ImageInfo describe(ImageReader reader) throws IOException {
    int width = FileLimits.side(reader.getWidth(0), "the width");
    int height = FileLimits.side(reader.getHeight(0), "the height");
    ColorModel model = reader.getImageTypes(0).next().getColorModel();
    int space = model.getColorSpace().getType();
    if (space != ColorSpace.TYPE_RGB && space != ColorSpace.TYPE_GRAY) {
      throw new FilterException("The colours are CMYK. Save the picture as RGB or grey.");
    }
    int colours = isGrey(model) ? 1 : 3;
    int channels = colours + (model.hasAlpha() ? 1 : 0);
    PixelType type = model.getComponentSize(0) > Byte.SIZE ? PixelType.UINT16 : PixelType.UINT8;
    return ImageInfo.ofPicture(width, height, channels, type);
  }

  /** ImageIO would read the first frame alone. Their number stands in a chunk before the pixels. */
  private static void refuseAnimation(Path path) throws IOException {
    try (FileChannel file = FileChannel.open(path)) {
      long position = PNG_SIGNATURE_BYTES;
      String kind = "";
      while (!kind.equals("IDAT")) {
        ByteBuffer chunk =
            ByteBuffer.wrap(StoredPixels.read(file, position, PNG_CHUNK_FRAME_BYTES));
        kind = new String(chunk.array(), Integer.BYTES, 4, StandardCharsets.US_ASCII);
        if (kind.equals("acTL") && chunk.getInt(2 * Integer.BYTES) > 1) {
          throw new FilterException(
              "This is an animated PNG, whose frames cannot be read. Save it as a TIFF stack.");
        }
        position += Integer.toUnsignedLong(chunk.getInt(0)) + PNG_CHUNK_FRAME_BYTES;
      }
    }
  }

  private static boolean isGrey(ColorModel model) {
    if (model instanceof IndexColorModel palette) {
      return IntStream.range(0, palette.getMapSize())
          .allMatch(
              i ->
                  palette.getRed(i) == palette.getGreen(i)
                      && palette.getRed(i) == palette.getBlue(i));
    }
    return model.getNumColorComponents() == 1;
  }

  @Override
  protected ByteBuffer decode(Region chunk) throws IOException {
    BufferedImage image = withReader(path, format, Picture::readWhole);
    ByteBuffer bytes = ByteBuffer.allocate((int) chunkBytes());
    Block block = new Block(chunk, type().view(bytes));
    int[] row = new int[chunk.width()];
    int offset = 0;
    for (int channel = 0; channel < chunk.size(Axis.C); channel++) {
      for (int y = 0; y < chunk.height(); y++) {
        readRow(image, channel, y, row);
        for (int value : row) {
          block.set(offset++, value);
        }
      }
    }
    return bytes;
  }

  private void readRow(BufferedImage image, int channel, int y, int[] row) {
    if (image.getColorModel() instanceof IndexColorModel palette) {
      boolean alpha = palette.hasAlpha() && channel == info().size(Axis.C) - 1;
      int shift = alpha ? 24 : 16 - 8 * channel;
      image.getRaster().getSamples(0, y, row.length, 1, 0, row);
      for (int x = 0; x < row.length; x++) {
        row[x] = (palette.getRGB(row[x]) >> shift) & 0xff;
      }
    } else {
      image.getRaster().getSamples(0, y, row.length, 1, channel, row);
    }
  }

  /** The JPEG decoder only warns of missing data, and makes up the rest. */
  private static BufferedImage readWhole(ImageReader reader) throws IOException {
    StringBuilder damage = new StringBuilder();
    reader.addIIOReadWarningListener(
        (source, warning) -> {
          if (damage.isEmpty() && warning.matches("(?is).*(truncated|premature|corrupt).*")) {
            damage.append(warning);
          }
        });
    BufferedImage image = reader.read(0);
    if (!damage.isEmpty()) {
      throw new FilterException("The picture is damaged: " + damage + ".");
    }
    return image;
  }

  private static <T> T withReader(Path path, String format, Reading<T> reading) throws IOException {
    ImageReader reader = ImageIO.getImageReadersByFormatName(format).next();
    try (ImageInputStream in = new FileImageInputStream(path.toFile())) {
      reader.setInput(in, true, true);
      return reading.from(reader);
    } catch (IIOException e) {
      throw new FilterException("The picture is damaged: " + e.getMessage() + ".", e);
    } finally {
      reader.dispose();
    }
  }

  private interface Reading<T> {
    T from(ImageReader reader) throws IOException;
  }
}
