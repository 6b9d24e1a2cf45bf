package gpufilters.cli.zarr;

import gpufilters.cli.image.StoredPixels;
import gpufilters.image.Region;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/**
 * A chunk or shard being written. It takes its place in one step when it is whole, so a task that
 * is killed, repeated or run twice at once does no harm.
 */
final class ChunkFile implements Closeable {
  private final Path draft;
  private final ShardIndex index;
  private FileChannel file;
  private boolean begun;
  private long end;
  private long pixelsLeft;

  /** The sharding is null for a file of one chunk. */
  ChunkFile(Path drafts, ShardIndex.Format sharding, long pixels) {
    pixelsLeft = pixels;
    draft = drafts.resolve(UUID.randomUUID().toString());
    index = sharding == null ? null : ShardIndex.empty(sharding);
    end = sharding != null && sharding.atStart() ? sharding.bytes() : 0;
  }

  synchronized void add(Region chunk, byte[] stored) throws IOException {
    StoredPixels.write(open(), end, stored);
    if (index != null) {
      index.put(chunk, end, stored.length);
    }
    end += stored.length;
  }

  private FileChannel open() throws IOException {
    if (file == null) {
      file =
          begun
              ? FileChannel.open(draft, StandardOpenOption.WRITE)
              : FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
      begun = true;
    }
    return file;
  }

  /** Thousands of shards may be waiting for their next block, so they hold no open file. */
  private void pause() throws IOException {
    if (file != null) {
      file.close();
      file = null;
    }
  }

  /** Notes that the chunks of so many more pixels are in, and tells whether those were the last. */
  synchronized boolean isWholeWith(long pixels) throws IOException {
    pause();
    pixelsLeft -= pixels;
    return pixelsLeft == 0;
  }

  /** With no chunk in it, no file is made. */
  synchronized void moveTo(Path target) throws IOException {
    if (!begun) {
      return;
    }
    if (index != null) {
      StoredPixels.write(open(), index.format().atStart() ? 0 : end, index.encode());
    }
    pause();
    createInStore(target.getParent());
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Never makes the store's own folder again: one that was discarded must stay so. */
  private void createInStore(Path folder) throws IOException {
    if (!Files.isDirectory(folder) && !draft.startsWith(folder)) {
      createInStore(folder.getParent());
      try {
        Files.createDirectory(folder);
      } catch (FileAlreadyExistsException e) {
        // Another thread or task was quicker.
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    pause();
    Files.deleteIfExists(draft);
  }
}
