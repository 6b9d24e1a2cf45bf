package gpufilters.cli.tiff;

import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import gpufilters.cli.image.Producer;
import gpufilters.cli.image.StoredPixels;
import gpufilters.image.Block;
import gpufilters.image.Region;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Strips with Deflate and no predictor, which every ImageJ opens, in the order they are made. */
final class DeflatedStrips implements Strips {
  private static final long STRIP_BYTES = 1 << 18;

  private final ImageInfo info;
  private final IntFunction<OutputFile> files;
  private final long[][] offsets;
  private final long[][] lengths;

  DeflatedStrips(ImageInfo info, IntFunction<OutputFile> files) {
    this.info = info;
    this.files = files;
    int strips = (info.bounds().height() - 1) / rows() + 1;
    offsets = new long[Strips.pages(info)][strips];
    lengths = new long[Strips.pages(info)][strips];
  }

  @Override
  public void write(Output output) {
    Region strip = Region.ofSize(info.bounds().width(), rows(), 1, Strips.samples(info), 1);
    int threads = FileLimits.codecThreads(FileLimits.chunkBytes(strip, info.type().bytes()));
    Producer producer = output.producer();
    producer.inBlocks(
        new Grid(info.bounds(), strip),
        info.type().bytes(),
        true,
        box -> {
          Block block = Block.allocate(box, info.type());
          producer.produce(box, block);
          new Grid(box, strip).forEach(threads, each -> store(block, each.intersect(box)));
        });
  }

  private void store(Block block, Region strip) {
    byte[] pixels = new byte[(int) strip.voxels() * info.type().bytes()];
    block.read(new Block(strip, info.type().view(ByteBuffer.wrap(pixels))));
    StoredPixels.flipIfSigned(info.signed(), ByteBuffer.wrap(pixels));
    // Colours are interleaved by the step that separates as many channels as there are pixels.
    byte[] stored = info.rgb() ? StoredPixels.separate(pixels, pixels.length / 3, 1) : pixels;
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try {
      try (OutputStream out = new DeflaterOutputStream(packed, deflater, 1 << 16)) {
        out.write(stored);
      }
      int page = Strips.pageOf(info, strip);
      long position = files.apply(page).reserve(packed.size());
      files.apply(page).use(file -> StoredPixels.write(file, position, packed.toByteArray()));
      offsets[page][strip.y() / rows()] = position;
      lengths[page][strip.y() / rows()] = packed.size();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
  }

  @Override
  public boolean isCompressed() {
    return true;
  }

  @Override
  public int rows() {
    return Strips.rowsIn(STRIP_BYTES, info);
  }

  @Override
  public long[] offsets(int page) {
    return offsets[page];
  }

  @Override
  public long[] lengths(int page) {
    return lengths[page];
  }
}
