package gpufilters.cli.zarr;

import gpufilters.cli.image.Box;
import gpufilters.cli.image.Samples;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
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
  private final ShardIndex.Format sharding;
  private final ShardIndex index;
  private FileChannel file;
  private long end;

  /** The sharding is null for a file of one chunk. */
  ChunkFile(Path drafts, ShardIndex.Format sharding) {
    draft = drafts.resolve(UUID.randomUUID().toString());
    this.sharding = sharding;
    index = sharding == null ? null : ShardIndex.empty(sharding);
    end = sharding != null && sharding.atStart() ? sharding.bytes() : 0;
  }

  synchronized void add(Box chunk, byte[] stored) throws IOException {
    if (file == null) {
      file = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }
    Samples.write(file, end, stored);
    if (index != null) {
      index.put(chunk, end, stored.length);
    }
    end += stored.length;
  }

  /** With no chunk in it, no file is made. */
  synchronized void moveTo(Path target) throws IOException {
    if (file == null) {
      return;
    }
    if (index != null) {
      Samples.write(file, sharding.atStart() ? 0 : end, index.encode());
    }
    file.close();
    Files.createDirectories(target.getParent());
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    file = null;
  }

  @Override
  public synchronized void close() throws IOException {
    if (file != null) {
      file.close();
      Files.deleteIfExists(draft);
    }
  }
}
