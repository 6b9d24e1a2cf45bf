package gpufilters.cli.image;

import static gpufilters.cli.image.Dimension.C;
import static gpufilters.cli.image.Dimension.T;
import static gpufilters.cli.image.Dimension.X;
import static gpufilters.cli.image.Dimension.Y;
import static gpufilters.cli.image.Dimension.Z;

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
public final class Unpacked implements Closeable {
  private static final int RUN_PIXELS = 1 << 16;

  private final ImageInfo info;
  private final FileChannel file;

  /** The system deletes the file when it is closed, even by a kill. */
  public Unpacked(ImageInfo info, Path folder) throws IOException {
    this.info = info;
    file =
        FileChannel.open(
            folder.resolve("." + UUID.randomUUID()),
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  /** Decodes each chunk once. */
  public void fillFrom(ImageFile image) {
    new Grid(info.bounds(), image.chunk())
        .forEach(
            FileLimits.codecThreads(image.chunk().pixels() * info.type().bytes()),
            chunk -> transfer(image.load(chunk), true));
  }

  /** Fills a block that lies inside the image. Many threads may call this at once. */
  public void read(Block target) {
    transfer(target, false);
  }

  private void transfer(Block block, boolean toFile) {
    Box box = block.box().intersect(info.bounds());
    int rows = box.width() == info.bounds().width() ? Math.max(1, RUN_PIXELS / box.width()) : 1;
    int pixelBytes = info.type().bytes();
    ByteBuffer bytes = ByteBuffer.allocate(rows * box.width() * pixelBytes);
    bytes.order(ByteOrder.nativeOrder());
    Grid runs = new Grid(box, Box.ofSize(1, 1, 1, rows, info.bounds().width()));
    try {
      for (long i = 0; i < runs.count(); i++) {
        Box run = runs.cell(i).intersect(box);
        Block pixels = new Block(run, info.type().view(bytes));
        long first =
            info.bounds()
                .offset(run.start(T), run.start(C), run.start(Z), run.start(Y), run.start(X));
        int count = (int) run.pixels() * pixelBytes;
        if (toFile) {
          block.copyTo(pixels);
          StoredPixels.write(file, first * pixelBytes, bytes.array(), 0, count);
        } else {
          StoredPixels.read(file, first * pixelBytes, bytes.array(), 0, count);
          pixels.copyTo(block);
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
