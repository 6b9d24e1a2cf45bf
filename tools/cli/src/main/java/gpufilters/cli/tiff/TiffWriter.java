package gpufilters.cli.tiff;

import static gpufilters.image.Axis.C;

import gpufilters.FilterException;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import gpufilters.cli.image.Producer;
import gpufilters.cli.image.StoredPixels;
import gpufilters.image.Block;
import gpufilters.image.Heap;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes an ImageJ TIFF or an OME-TIFF. Each block goes straight to its place in the file. */
public final class TiffWriter {
  private final Output output;
  private final ImageInfo info;
  private final TiffHeader header;

  /** The output takes over the input's LUTs, labels and other notes. */
  public TiffWriter(Output output, boolean ome) throws IOException {
    this(output, ome, TiffHeader.CLASSIC_LIMIT);
  }

  TiffWriter(Output output, boolean ome, long classicLimit) throws IOException {
    this.output = output;
    info = output.info();
    header = new TiffHeader(output, ome, classicLimit);
  }

  public void write(Path path) throws IOException {
    // A file system that does not know its free space says 0.
    long free = path.toAbsolutePath().getParent().toFile().getUsableSpace();
    if (free > 0 && free < header.fileLength()) {
      throw new FilterException(
          "The output takes "
              + Heap.megabytes((double) header.fileLength())
              + ", but the disk has only "
              + Heap.megabytes((double) free)
              + " free.");
    }
    try (FileChannel file =
        FileChannel.open(
            path,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE,
            StandardOpenOption.READ)) {
      Producer producer = output.producer();
      producer.inBlocks(
          new Grid(info.bounds(), output.input().chunk()),
          output.input().type().bytes(),
          false,
          box -> producer.produce(box, block -> put(file, block)));
      header.write(file);
      file.force(false);
    }
  }

  private void put(FileChannel file, Block block) {
    StoredPixels.forEachRun(
        block.bounds(),
        info,
        ByteOrder.BIG_ENDIAN,
        (run, bytes) -> {
          block.read(run);
          StoredPixels.flipIfSigned(info.signed(), bytes);
          long position = header.position(run.bounds());
          if (info.rgb()) {
            putColour(file, position, run.bounds().start(C) % 3, bytes);
          } else {
            StoredPixels.write(file, position, bytes);
          }
        });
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
}
