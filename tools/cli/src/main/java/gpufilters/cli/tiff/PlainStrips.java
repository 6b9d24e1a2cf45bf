package gpufilters.cli.tiff;

import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import gpufilters.cli.image.Producer;
import gpufilters.cli.image.StoredPixels;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/** Uncompressed pixels without gaps. Each block goes straight to its place in the file. */
final class PlainStrips implements Strips {
  private static final long STRIP_BYTES = 1 << 28;

  private final ImageInfo info;
  private final IntFunction<OutputFile> files;
  private final long[] starts;
  private final long rowBytes;
  private final long pageBytes;

  PlainStrips(ImageInfo info, IntFunction<OutputFile> files) {
    this.info = info;
    this.files = files;
    starts = new long[Strips.pages(info)];
    rowBytes = Strips.rowBytes(info);
    pageBytes = rowBytes * info.bounds().height();
  }

  @Override
  public void write(Output output) {
    Arrays.setAll(starts, page -> files.apply(page).reserve(pageBytes));
    Producer producer = output.producer();
    producer.inBlocks(
        new Grid(info.bounds(), output.input().chunk()),
        output.input().type().bytes(),
        false,
        box -> producer.produce(box, block -> block.forEachPlane(this::put)));
  }

  private void put(Block plane) {
    files.apply(Strips.pageOf(info, plane.bounds())).use(file -> put(file, plane));
  }

  private void put(FileChannel file, Block block) {
    StoredPixels.forEachRun(
        block.bounds(),
        info,
        ByteOrder.BIG_ENDIAN,
        (run, bytes) -> {
          block.read(run);
          StoredPixels.flipIfSigned(info.signed(), bytes);
          long position = position(run.bounds());
          if (info.rgb()) {
            putColour(file, position, run.bounds().start(Axis.C) % 3, bytes);
          } else {
            StoredPixels.write(file, position, bytes);
          }
        });
  }

  /** Where the pixel that holds this channel begins. */
  private long position(Region pixel) {
    long inRow = (long) pixel.x() * Strips.samples(info) * info.type().bytes();
    return starts[Strips.pageOf(info, pixel)] + pixel.y() * rowBytes + inRow;
  }

  /** The colours of a pixel arrive at different times, so each is merged into what is there. */
  private synchronized void putColour(
      FileChannel file, long position, int colour, ByteBuffer values) throws IOException {
    byte[] pixels = new byte[3 * values.limit()];
    int present = (int) Math.max(0, Math.min(pixels.length, file.size() - position));
    StoredPixels.read(file, position, ByteBuffer.wrap(pixels, 0, present));
    for (int i = 0; i < values.limit(); i++) {
      pixels[3 * i + colour] = values.get(i);
    }
    StoredPixels.write(file, position, pixels);
  }

  @Override
  public boolean isCompressed() {
    return false;
  }

  @Override
  public int rows() {
    return Strips.rowsIn(STRIP_BYTES, info);
  }

  private LongStream stripStarts() {
    return LongStream.iterate(0, at -> at < pageBytes, at -> at + rows() * rowBytes);
  }

  @Override
  public long[] offsets(int page) {
    return stripStarts().map(at -> starts[page] + at).toArray();
  }

  @Override
  public long[] lengths(int page) {
    return stripStarts().map(at -> Math.min(rows() * rowBytes, pageBytes - at)).toArray();
  }
}
