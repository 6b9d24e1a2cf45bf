package gpufilters.cli.zarr;

import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.Output;
import gpufilters.cli.image.Producer;
import gpufilters.cli.image.StoredPixels;
import gpufilters.image.Block;
import gpufilters.image.Region;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Writes an OME-Zarr image, level by level, in parts that own whole files. Writers of one image may
 * live in different processes; one of them begins and finishes it.
 */
public final class ZarrWriter {
  /** By the end, the metadata has gained the engines' names and the channels' ranges. */
  private static final int LATER_BYTES = 4096;

  private static final int LATER_BYTES_PER_CHANNEL = 128;

  private final Path root;
  private final Path drafts;
  private final Multiscale image;
  private final Output output;

  /** For each level but the first. */
  private final List<double[]> factors;

  /** An OME-Zarr input passes on its version, attributes, levels, chunks and codecs. */
  public ZarrWriter(Path root, Output output) {
    this.root = root;
    drafts = root.resolve(".drafts");
    this.output = output;
    image =
        output.input() instanceof ZarrImage zarr
            ? zarr.multiscale().filtered(output.info())
            : Attributes.create(output.info());
    factors =
        IntStream.range(1, image.levels())
            .mapToObj(level -> Downsampler.factors(image, level))
            .toList();
    for (int level = 1; level < image.levels(); level++) {
      image.place(level, factors.get(level - 1));
    }
  }

  /** Does all the work in this process. */
  public void write() throws IOException {
    begin();
    for (int level = 0; level < image.levels(); level++) {
      writePart(level, image.array(level).shape());
    }
    finish();
  }

  public void begin() throws IOException {
    int windows = image.ome().path("omero").path("channels").size();
    image.checkSize(output.infoLine().get(), LATER_BYTES + LATER_BYTES_PER_CHANNEL * windows);
    Files.createDirectory(root);
    Files.createDirectory(drafts);
    for (int level = 0; level < image.levels(); level++) {
      Files.createDirectories(root.resolve(image.path(level)));
    }
  }

  /** Cuts each level into parts of at most so many bytes, or of one chunk or shard. */
  public List<Grid> parts(long maxBytes) {
    long maxPixels = maxBytes / output.info().type().bytes();
    return image.arrays().stream()
        .map(array -> output.producer().joined(new Grid(array.shape(), array.file()), maxPixels))
        .toList();
  }

  /** Writes a part of a level, once the level before it is whole. */
  public void writePart(int level, Region part) throws IOException {
    if (level == 0) {
      writePart(level, part, output.producer());
      return;
    }
    try (ImageFile finer = new ZarrImage(root, image, level - 1)) {
      writePart(level, part, new Downsampler(finer, image.array(level), factors.get(level - 1)));
    }
  }

  /** Marks the image as complete. */
  public void finish() throws IOException {
    for (Path leftByKilledTask : StoreFiles.list(drafts)) {
      Files.deleteIfExists(leftByKilledTask);
    }
    Files.delete(drafts);
    output.extremes().ifPresent(extremes -> Attributes.show(image, extremes.ranges()));
    image.write(root, output.infoLine().get());
  }

  /** A block consists of whole chunks. It may fill many files, and a shard may take many blocks. */
  private void writePart(int level, Region part, Producer producer) throws IOException {
    ZarrArray array = image.array(level);
    int threads = FileLimits.codecThreads(array.chunkBytes());
    Map<Region, ChunkFile> unfinished = new ConcurrentHashMap<>();
    try {
      producer.inBlocks(
          new Grid(part.intersect(array.shape()), array.chunk()),
          array.type().bytes(),
          true,
          box -> {
            Block block = Block.allocate(box, array.type());
            producer.produce(box, block);
            new Grid(box, array.file())
                .forEach(threads, file -> store(level, block, file, unfinished));
          });
    } finally {
      for (ChunkFile failed : unfinished.values()) {
        failed.close();
      }
    }
  }

  private void store(int level, Block block, Region file, Map<Region, ChunkFile> unfinished) {
    ZarrArray array = image.array(level);
    long pixels = file.intersect(array.shape()).voxels();
    ChunkFile out =
        unfinished.computeIfAbsent(file, key -> new ChunkFile(drafts, array.sharding(), pixels));
    int threads = FileLimits.codecThreads(array.chunkBytes());
    Region shared = block.bounds().intersect(file);
    new Grid(shared, array.chunk()).forEach(threads, chunk -> addChunk(array, block, chunk, out));
    try {
      if (out.isWholeWith(shared.voxels())) {
        out.moveTo(root.resolve(image.path(level)).resolve(array.key(file)));
        unfinished.remove(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // An empty chunk has an array of its own.
  private static void addChunk(ZarrArray array, Block block, Region chunk, ChunkFile out) {
    ByteBuffer pixels = array.emptyChunk();
    byte[] bytes = pixels.array();
    byte[] fill = Arrays.copyOf(bytes, array.type().bytes());
    StoredPixels.flipIfSigned(array.signed(), pixels);
    block.read(new Block(chunk, array.type().view(pixels)));
    StoredPixels.flipIfSigned(array.signed(), pixels);
    if (array.hasFillValue() && repeats(fill, bytes)) {
      return;
    }
    try {
      out.add(chunk, array.codecs().encode(bytes, array.type().bytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean repeats(byte[] pixel, byte[] chunk) {
    int step = pixel.length;
    return Arrays.equals(pixel, 0, step, chunk, 0, step)
        && Arrays.equals(chunk, 0, chunk.length - step, chunk, step, chunk.length);
  }
}
