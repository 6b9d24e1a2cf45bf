package gpufilters.cli.image;

import gpufilters.image.Block;
import java.io.Closeable;
import java.io.IOException;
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
    StoredPixels.forEachRun(
        chunk.bounds().intersect(info.bounds()),
        info,
        ByteOrder.nativeOrder(),
        (run, bytes) -> {
          chunk.read(run);
          StoredPixels.write(file, position(run), bytes);
        });
  }

  /** Fills a block that lies inside the image. Many threads may call this at once. */
  void read(Block target) {
    StoredPixels.forEachRun(
        target.bounds(),
        info,
        ByteOrder.nativeOrder(),
        (run, bytes) -> {
          StoredPixels.read(file, position(run), bytes);
          run.read(target);
        });
  }

  private long position(Block run) {
    return info.bounds().offset(run.bounds()) * info.type().bytes();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
