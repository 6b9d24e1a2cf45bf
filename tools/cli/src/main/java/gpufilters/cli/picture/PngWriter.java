package gpufilters.cli.picture;

import gpufilters.FilterException;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import gpufilters.cli.image.Palette;
import gpufilters.cli.image.Producer;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Luts;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.stream.FileImageOutputStream;
import javax.imageio.stream.ImageOutputStream;

/** Writes one plane of grey or colour, with or without alpha, as a PNG file. */
public final class PngWriter {
  private PngWriter() {}

  public static void write(Path path, Output output) throws IOException {
    ImageInfo info = output.info();
    Producer producer = output.producer();
    Region bounds = info.bounds();
    int channels = info.size(Axis.C);
    boolean onePlane = info.size(Axis.Z) == 1 && info.size(Axis.T) == 1;
    if (!onePlane || channels > 4 || info.type() == PixelType.FLOAT32 || info.signed()) {
      throw new FilterException(
          "A PNG file holds one plane of unsigned 8 or 16 bits, with up to four channels. Name an"
              + " output that ends in .tif.");
    }
    FileLimits.chunkBytes(bounds, info.type().bytes());
    Block result = Block.allocate(bounds, info.type());
    producer.inBlocks(
        new Grid(bounds, bounds), info.type().bytes(), true, box -> producer.produce(box, result));

    BufferedImage image =
        output
            .input()
            .palette()
            .filter(lut -> output.input() instanceof Picture && info.type() == PixelType.UINT8)
            .map(PngWriter::indexed)
            .orElseGet(() -> layout(info))
            .createBufferedImage(bounds.width(), bounds.height());
    int[] row = new int[bounds.width()];
    int offset = 0;
    for (int channel = 0; channel < channels; channel++) {
      for (int y = 0; y < bounds.height(); y++) {
        for (int x = 0; x < row.length; x++) {
          row[x] = (int) result.get(offset++);
        }
        image.getRaster().setSamples(0, y, row.length, 1, channel, row);
      }
    }
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
        ImageOutputStream out = new FileImageOutputStream(file)) {
      if (!ImageIO.write(image, "png", out)) {
        throw new IOException("This Java has no PNG writer");
      }
      file.getFD().sync();
    }
  }

  /** Only a picture passes its LUT on: many programs would read colours, not levels. */
  private static ImageTypeSpecifier indexed(Palette lut) {
    int[] colours = IntStream.range(0, Luts.LEVELS).map(lut::colour).toArray();
    IndexColorModel model =
        new IndexColorModel(Byte.SIZE, colours.length, colours, 0, false, -1, DataBuffer.TYPE_BYTE);
    return new ImageTypeSpecifier(model, model.createCompatibleSampleModel(1, 1));
  }

  private static ImageTypeSpecifier layout(ImageInfo info) {
    int channels = info.size(Axis.C);
    return ImageTypeSpecifier.createInterleaved(
        ColorSpace.getInstance(channels < 3 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB),
        IntStream.range(0, channels).toArray(),
        info.type() == PixelType.UINT8 ? DataBuffer.TYPE_BYTE : DataBuffer.TYPE_USHORT,
        channels % 2 == 0,
        false);
  }
}
