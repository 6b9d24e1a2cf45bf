package gpufilters.cli;

import gpufilters.cli.image.Channel;
import gpufilters.cli.image.Destination;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import gpufilters.cli.image.Producer;
import gpufilters.cli.run.Format;
import gpufilters.cli.zarr.StoreWriter;
import gpufilters.engine.Parallel;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import ij.measure.Calibration;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** An image of any size whose pixels follow a formula, the same as in pattern.py. */
public final class Noise extends ImageFile {
  private final AtomicLong decodedPixels = new AtomicLong();

  public Noise(Region bounds, PixelType type) {
    this(
        new ImageInfo(bounds, type, false, false, new Calibration(), List.of()),
        Region.ofSize(bounds.width(), Math.min(bounds.height(), 256), 1));
  }

  Noise(ImageInfo info, Region chunk) {
    super(info, chunk);
  }

  /** What a sample holds whose name is like lzw_uint16_1x1x3x70x45.tif. */
  static Noise named(Path sample) {
    String[] parts = sample.getFileName().toString().split("[_.]", -1);
    int[] sizes = Arrays.stream(parts[2].split("x", -1)).mapToInt(Integer::parseInt).toArray();
    return new Noise(
        Region.ofSize(sizes[4], sizes[3], sizes[2], sizes[1], sizes[0]),
        switch (parts[1]) {
          case "uint8" -> PixelType.UINT8;
          case "float32" -> PixelType.FLOAT32;
          default -> PixelType.UINT16;
        });
  }

  /** Writes a 16-bit stack in the format that the name asks for. */
  public static Path write(Path path, int slices, int height, int width) throws IOException {
    try (Noise noise = new Noise(Region.ofSize(width, height, slices), PixelType.UINT16)) {
      copy(noise, path);
    }
    return path;
  }

  /** Writes a 16-bit image with this calibration and these channels. */
  public static Path write(Path path, Region bounds, Calibration scale, Channel... channels)
      throws IOException {
    ImageInfo info =
        new ImageInfo(bounds, PixelType.UINT16, false, false, scale, List.of(channels));
    try (Noise noise = new Noise(info, Region.ofSize(bounds.width(), bounds.height(), 1))) {
      copy(noise, path);
    }
    return path;
  }

  /** Reads and writes as a filter's run does, with no filter between. */
  static void copy(ImageFile from, Path to) throws IOException {
    write(Format.named(to).orElseThrow(), to, unchanged(from));
  }

  static void write(Format format, Path path, Output output) throws IOException {
    try (Destination file =
        format.begin(path, index -> output.input(), false, StoreWriter.Writing.HERE)) {
      file.add(output, "");
      file.finish();
    }
  }

  public static Output unchanged(ImageFile image) {
    Producer copier =
        (box, target) ->
            new Grid(box, image.chunk())
                .forEach(
                    Parallel.THREADS, chunk -> target.write(read(image, chunk.intersect(box))));
    return new Output(image, image.info(), copier, Optional.empty(), () -> "copy");
  }

  public static Block read(ImageFile image, Region box) {
    Block block = Block.allocate(box, image.info().type());
    image.read(block);
    return block;
  }

  public static Block readAll(Path path) throws IOException {
    try (ImageFile image = Format.open(path)) {
      return read(image, image.info().bounds());
    }
  }

  public static ImageInfo infoOf(Path path) throws IOException {
    try (ImageFile image = Format.open(path)) {
      return image.info();
    }
  }

  public Block all() {
    return read(this, bounds());
  }

  /** How many times over the image has been decoded. */
  double reads() {
    return decodedPixels.get() / (double) bounds().voxels();
  }

  @Override
  protected ByteBuffer decode(Region box) {
    decodedPixels.addAndGet(box.intersect(bounds()).voxels());
    ByteBuffer bytes = ByteBuffer.allocate((int) box.voxels() * type().bytes());
    Block block = new Block(box, type().view(bytes));
    int offset = 0;
    for (long z = box.start(Axis.Z); z < box.end(Axis.Z); z++) {
      long plane = 1009 * z + 4001L * box.start(Axis.C) + 9001L * box.start(Axis.T);
      for (long y = box.start(Axis.Y); y < box.end(Axis.Y); y++) {
        for (long x = box.start(Axis.X); x < box.end(Axis.X); x++) {
          long value = y < 9 ? 7 : (7 * x * x + 131 * y * y + 17 * x * y + plane) % 65521;
          block.set(offset++, type().isInteger() ? (double) value : value / 8.0 - 100);
        }
      }
    }
    return bytes;
  }
}
