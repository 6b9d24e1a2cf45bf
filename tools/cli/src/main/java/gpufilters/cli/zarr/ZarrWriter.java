package gpufilters.cli.zarr;

import gpufilters.cli.image.Block;
import gpufilters.cli.image.Box;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Limits;
import gpufilters.cli.image.Producer;
import gpufilters.cli.image.Samples;
import gpufilters.engine.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Writes an OME-Zarr image, level by level, in parts that own whole files. Writers of one image may
 * live in different processes; one of them begins and finishes it.
 */
public final class ZarrWriter {
  private final Path root;
  private final Path drafts;
  private final Multiscale image;
  private final Producer fullSize;

  /** An OME-Zarr input passes on its version, attributes, levels, chunks and codecs. */
  public ZarrWriter(Path root, ImageFile input, ImageInfo result, Producer producer) {
    this.root = root;
    drafts = root.resolve(".drafts");
    fullSize = producer;
    image =
        input instanceof ZarrImage zarr
            ? zarr.multiscale().filtered(result.type())
            : Attributes.create(result);
    for (int level = 1; level < image.levels(); level++) {
      Downsampler.factors(image, level);
    }
  }

  /** Does all the work in this process. */
  public void write(Supplier<String> infoLine) throws IOException {
    begin();
    for (int level = 0; level < levels(); level++) {
      Grid parts = parts(level, Limits.BLOCK_BYTES);
      int array = level;
      Grid chunks = new Grid(parts.area(), image.array(level).chunk());
      int atOnce = Limits.blocksAtOnce(chunks, image.array(level).type().bytes());
      withProducer(
          level, producer -> parts.forEach(atOnce, part -> writePart(array, part, producer)));
    }
    finish(infoLine.get());
  }

  public void begin() throws IOException {
    Files.createDirectory(root);
    Files.createDirectory(drafts);
    for (int level = 0; level < levels(); level++) {
      Files.createDirectories(root.resolve(image.path(level)));
    }
  }

  public int levels() {
    return image.levels();
  }

  /** Cuts a level into parts of at most so many bytes, or of one chunk or shard. */
  public Grid parts(int level, long maxBytes) {
    ZarrArray array = image.array(level);
    return new Grid(array.shape(), array.file()).joined(fullSize, maxBytes / array.type().bytes());
  }

  /** Writes a part of a level, once the level before it is whole. */
  public void writePart(int level, Box part) throws IOException {
    withProducer(level, producer -> writePart(level, part, producer));
  }

  /** Marks the image as complete. */
  public void finish(String infoLine) throws IOException {
    try (Stream<Path> leftByKilledTasks = Files.list(drafts)) {
      for (Path draft : leftByKilledTasks.toList()) {
        Files.deleteIfExists(draft);
      }
    }
    Files.delete(drafts);
    image.write(root, infoLine);
  }

  private void withProducer(int level, Consumer<Producer> work) throws IOException {
    if (level == 0) {
      work.accept(fullSize);
      return;
    }
    try (ImageFile finer = new ZarrImage(root, image, level - 1)) {
      work.accept(new Downsampler(finer, image, level));
    }
  }

  /** Files that fit are made from one block together; a larger one from several in turn. */
  private void writePart(int level, Box part, Producer producer) {
    ZarrArray array = image.array(level);
    long maxPixels = Limits.BLOCK_BYTES / array.type().bytes();
    Box area = part.intersect(array.shape());
    Grid groups = new Grid(area, array.file()).joined(producer, maxPixels);
    for (long i = 0; i < groups.count(); i++) {
      Box group = groups.cell(i).intersect(area);
      if (group.pixels() <= maxPixels) {
        Block block = produce(array, group, producer);
        new Grid(group, array.file())
            .forEach(
                Parallel.THREADS,
                file -> writeFile(level, file, out -> addChunks(array, block, file, out)));
      } else {
        Grid blocks = new Grid(group, array.chunk()).joined(producer, maxPixels);
        writeFile(
            level,
            group,
            out ->
                blocks.forEach(
                    1,
                    box ->
                        addChunks(
                            array, produce(array, box.intersect(group), producer), box, out)));
      }
    }
  }

  private static Block produce(ZarrArray array, Box box, Producer producer) {
    Block block = Block.allocate(box, array.type());
    producer.produce(box, piece -> piece.copyTo(block));
    return block;
  }

  private void writeFile(int level, Box file, Consumer<ChunkFile> content) {
    ZarrArray array = image.array(level);
    try (ChunkFile out = new ChunkFile(drafts, array.sharding())) {
      content.accept(out);
      out.moveTo(root.resolve(image.path(level)).resolve(array.key(file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void addChunks(ZarrArray array, Block block, Box within, ChunkFile out) {
    new Grid(block.box().intersect(within), array.chunk())
        .forEach(
            Parallel.THREADS,
            chunk -> {
              byte[] bytes = array.emptyChunk();
              byte[] fill = Arrays.copyOf(bytes, array.type().bytes());
              flipIfSigned(array, bytes);
              block.copyTo(new Block(chunk, array.type().view(array.inOrder(bytes))));
              flipIfSigned(array, bytes);
              if (array.hasFillValue() && repeats(fill, bytes)) {
                return;
              }
              try {
                out.add(chunk, array.codecs().encode(bytes, array.type().bytes()));
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  private static boolean repeats(byte[] pixel, byte[] chunk) {
    int step = pixel.length;
    return Arrays.equals(pixel, 0, step, chunk, 0, step)
        && Arrays.equals(chunk, 0, chunk.length - step, chunk, step, chunk.length);
  }

  private static void flipIfSigned(ZarrArray array, byte[] bytes) {
    if (array.signed()) {
      Samples.flipSign(array.inOrder(bytes));
    }
  }
}
