package gpufilters.cli.picture;

import gpufilters.FilterException;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Palette;
import gpufilters.cli.image.Remarks;
import gpufilters.cli.image.Scale;
import gpufilters.cli.image.StoredPixels;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Luts;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import ij.measure.Calibration;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.IndexColorModel;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/**
 * A PNG, JPEG, GIF or BMP file. Under a LUT the values are the indices, as in ImageJ. Any other
 * palette is replaced by its colours. Alpha is one more channel.
 */
public final class Picture extends ImageFile {
  private static final int PNG_SIGNATURE_BYTES = 8;
  private static final int PNG_CHUNK_FRAME_BYTES = 12;
  private static final double MICRONS_PER_METRE = 1e6;

  private final Path path;
  private final String format;
  private final Optional<Palette> lut;

  private Picture(
      Path path, String format, ImageInfo info, Optional<Palette> lut, Remarks remarks) {
    super(info, info.bounds(), remarks);
    this.path = path;
    this.format = format;
    this.lut = lut;
  }

  /** The format is ImageIO's name for it. */
  public static Picture open(Path path, String format) throws IOException {
    return withReader(stream(path, format), format, reader -> describe(path, format, reader));
  }

  private static ImageInputStream stream(Path path, String format) throws IOException {
    return format.equals("jpeg")
        ? Jpeg.withoutProfile(Files.readAllBytes(path))
        : new FileImageInputStream(path.toFile());
  }

  private static Picture describe(Path path, String format, ImageReader reader) throws IOException {
    int width = FileLimits.side(reader.getWidth(0), "the width");
    int height = FileLimits.side(reader.getHeight(0), "the height");
    Iterator<ImageTypeSpecifier> types = reader.getImageTypes(0);
    ColorModel model = types.hasNext() ? types.next().getColorModel() : null;
    int space = model == null ? ColorSpace.TYPE_CMYK : model.getColorSpace().getType();
    if (space != ColorSpace.TYPE_RGB && space != ColorSpace.TYPE_GRAY) {
      throw new FilterException("The colours are CMYK. Save the picture as RGB or grey.");
    }
    if (format.equals("gif") && reader.getNumImages(true) > 1) {
      throw animated("GIF");
    }
    Optional<Palette> lut = lutOf(model);
    int channels = (lut.isPresent() || isGrey(model) ? 1 : 3) + (model.hasAlpha() ? 1 : 0);
    PixelType type = model.getComponentSize(0) > Byte.SIZE ? PixelType.UINT16 : PixelType.UINT8;
    Remarks remarks = new Remarks();
    Calibration scale =
        switch (format) {
          case "png" -> readPngChunks(path, remarks);
          case "jpeg" -> Jpeg.scale(Files.readAllBytes(path), remarks);
          default -> new Calibration();
        };
    ImageInfo info = ImageInfo.ofPicture(width, height, channels, type, scale);
    return new Picture(path, format, info, lut, remarks);
  }

  /** Returns the scale. Of an animation, ImageIO would read the first frame alone. */
  private static Calibration readPngChunks(Path path, Remarks remarks) throws IOException {
    Calibration scale = new Calibration();
    try (FileChannel file = FileChannel.open(path)) {
      long position = PNG_SIGNATURE_BYTES;
      String kind = "";
      while (!kind.equals("IDAT")) {
        ByteBuffer chunk =
            ByteBuffer.wrap(StoredPixels.read(file, position, PNG_CHUNK_FRAME_BYTES));
        kind = new String(chunk.array(), Integer.BYTES, 4, StandardCharsets.US_ASCII);
        if (kind.equals("acTL") && chunk.getInt(2 * Integer.BYTES) > 1) {
          throw animated("PNG");
        }
        if (kind.equals("pHYs")) {
          ByteBuffer density = ByteBuffer.wrap(StoredPixels.read(file, position + 8, 9));
          double width = MICRONS_PER_METRE / density.getInt();
          double height = MICRONS_PER_METRE / density.getInt();
          scale = density.get() == 1 ? Scale.ofPicture(width, height, remarks) : scale;
        }
        position += Integer.toUnsignedLong(chunk.getInt(0)) + PNG_CHUNK_FRAME_BYTES;
      }
    }
    return scale;
  }

  private static FilterException animated(String format) {
    return new FilterException(
        "This is an animated "
            + format
            + ", whose frames cannot be read. Save it as a TIFF stack.");
  }

  private static Optional<Palette> lutOf(ColorModel model) {
    return model instanceof IndexColorModel table
            && table.getMapSize() == Luts.LEVELS
            && !table.hasAlpha()
        ? Optional.of(Palette.of(table::getRGB)).filter(Palette::isLut)
        : Optional.empty();
  }

  private static boolean isGrey(ColorModel model) {
    return model instanceof IndexColorModel table
        ? Palette.of(level -> table.getRGB(level % table.getMapSize())).isGrey()
        : model.getNumColorComponents() == 1;
  }

  @Override
  public Optional<Palette> palette() {
    return lut;
  }

  @Override
  protected ByteBuffer decode(Region chunk) throws IOException {
    BufferedImage image = withReader(stream(path, format), format, reader -> reader.read(0));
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
    ColorModel model = image.getColorModel();
    if (lut.isPresent() || model instanceof ComponentColorModel) {
      image.getRaster().getSamples(0, y, row.length, 1, channel, row);
      return;
    }
    boolean alpha = model.hasAlpha() && channel == info().size(Axis.C) - 1;
    int shift = alpha ? 24 : 16 - 8 * channel;
    image.getRGB(0, y, row.length, 1, row, 0, row.length);
    Arrays.setAll(row, x -> (row[x] >> shift) & 0xff);
  }

  /** Closes the stream. The JPEG decoder only warns of missing data, and makes up the rest. */
  static <T> T withReader(ImageInputStream in, String format, Reading<T> reading)
      throws IOException {
    ImageReader reader = ImageIO.getImageReadersByFormatName(format).next();
    List<String> damage = new ArrayList<>();
    reader.addIIOReadWarningListener(
        (source, warning) -> {
          if (warning.matches("(?is).*(truncated|premature|corrupt).*")) {
            damage.add(warning);
          }
        });
    try (in) {
      reader.setInput(in, false, true);
      T result = reading.from(reader);
      if (!damage.isEmpty()) {
        throw new IIOException(damage.get(0));
      }
      return result;
    } catch (IIOException | EOFException e) {
      String cause = Objects.requireNonNullElse(e.getMessage(), "it ends early");
      throw new FilterException(
          cause.matches("(?is).*unsupported.*")
              ? "This kind of "
                  + format.toUpperCase(Locale.ROOT)
                  + " cannot be read ("
                  + cause
                  + "). Save the image as an uncompressed TIFF."
              : "The picture is damaged: " + cause + ".",
          e);
    } finally {
      reader.dispose();
    }
  }

  interface Reading<T> {
    T from(ImageReader reader) throws IOException;
  }
}
