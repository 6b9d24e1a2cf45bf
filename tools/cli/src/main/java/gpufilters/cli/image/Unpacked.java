package gpufilters.cli.image;

import gpufilters.image.Block;
import gpufilters.image.Region;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** An image's bare pixels in a temporary file, where any box can be read without its neighbours. */
final class Unpacked implements Closeable {
  private final ImageInfo info;
  private final FileChannel file;

  /** The system deletes the file when it is closed, even by a kill. */
  Unpacked(ImageInfo info, Path folder) throws IOException {
    this.info = info;
    file =
        FileChannel.open(
            folder.resolve("." + UUID.randomUUID()),
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  /** Takes what lies inside the image. */
  void write(Block chunk) {
    transfer(chunk, true);
  }

  /** Fills a block that lies inside the image. Many threads may call this at once. */
  void read(Block target) {
    transfer(target, false);
  }

  private void transfer(Block block, boolean toFile) {
    Region box = block.bounds().intersect(info.bounds());
    Region size = StoredPixels.runOf(box, info.bounds());
    int pixelBytes = info.type().bytes();
    ByteBuffer bytes = ByteBuffer.allocate((int) size.voxels() * pixelBytes);
    bytes.order(ByteOrder.nativeOrder());

    try {
      for (long i = 0; i < box.cellCount(size); i++) {
        Region run = box.cell(size, i);
        Block pixels = new Block(run, info.type().view(bytes));
        long first = info.bounds().offset(run);
        int count = (int) run.voxels() * pixelBytes;
        if (toFile) {
          block.read(pixels);
          StoredPixels.write(file, first * pixelBytes, bytes.array(), 0, count);
        } else {
          StoredPixels.read(file, first * pixelBytes, bytes.array(), 0, count);
          pixels.read(block);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
