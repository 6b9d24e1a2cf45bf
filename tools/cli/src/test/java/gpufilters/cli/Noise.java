package gpufilters.cli;

import gpufilters.cli.image.Block;
import gpufilters.cli.image.Box;
import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Producer;
import gpufilters.cli.run.Format;
import gpufilters.engine.Parallel;
import gpufilters.image.PixelType;
import ij.measure.Calibration;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** An image of any size whose pixels follow a formula, the same as in pattern.py. */
public final class Noise extends ImageFile {
  private final ImageInfo info;

  public Noise(Box bounds, PixelType type) {
    info = new ImageInfo(bounds, type, false, false, new Calibration(), List.of());
  }

  /** What a sample holds whose name is like lzw_uint16_1x1x3x70x45.tif. */
  static Noise named(Path sample) {
    String[] parts = sample.getFileName().toString().split("[_.]", -1);
    int[] sizes = Arrays.stream(parts[2].split("x", -1)).mapToInt(Integer::parseInt).toArray();
    return new Noise(
        Box.ofSize(sizes[0], sizes[1], sizes[2], sizes[3], sizes[4]),
        switch (parts[1]) {
          case "uint8" -> PixelType.UINT8;
          case "float32" -> PixelType.FLOAT32;
          default -> PixelType.UINT16;
        });
  }

  /** Writes a 16-bit stack in the format that the name asks for. */
  public static Path write(Path path, int slices, int height, int width) throws IOException {
    try (Noise noise = new Noise(Box.ofSize(1, 1, slices, height, width), PixelType.UINT16)) {
      copy(noise, path);
    }
    return path;
  }

  /** Reads and writes as a filter's run does, with no filter between. */
  static void copy(ImageFile from, Path to) throws IOException {
    Format.named(to).orElseThrow().write(to, from, from.info(), unchanged(from), () -> "copy");
  }

  public static Producer unchanged(ImageFile image) {
    return (box, target) ->
        new Grid(box, image.chunk())
            .forEach(Parallel.THREADS, chunk -> target.accept(read(image, chunk.intersect(box))));
  }

  public static Block read(ImageFile image, Box box) {
    Block block = Block.allocate(box, image.info().type());
    image.read(block);
    return block;
  }

  public static Block readAll(Path path) throws IOException {
    try (ImageFile image = Format.open(path)) {
      return read(image, image.info().bounds());
    }
  }

  public Block all() {
    return read(this, info.bounds());
  }

  @Override
  public ImageInfo info() {
    return info;
  }

  @Override
  public Box chunk() {
    return Box.ofSize(1, 1, 1, Math.min(info.bounds().height(), 256), info.bounds().width());
  }

  @Override
  protected ByteBuffer decode(Box chunk) {
    ByteBuffer bytes = ByteBuffer.allocate((int) chunk.pixels() * info.type().bytes());
    Block block = new Block(chunk, info.type().view(bytes));
    long plane =
        1009L * chunk.start(Dimension.Z)
            + 4001L * chunk.start(Dimension.C)
            + 9001L * chunk.start(Dimension.T);
    int offset = 0;
    for (long y = chunk.start(Dimension.Y); y < chunk.end(Dimension.Y); y++) {
      for (long x = 0; x < chunk.width(); x++) {
        long value = y < 9 ? 7 : (7 * x * x + 131 * y * y + 17 * x * y + plane) % 65521;
        block.set(offset++, info.type().isInteger() ? (double) value : value / 8.0 - 100);
      }
    }
    return bytes;
  }
}
