package gpufilters.cli.image;

import gpufilters.engine.Parallel;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/** An image on disk, read chunk by chunk: strips, tiles, Zarr chunks, or all of a small picture. */
public abstract class ImageFile implements Closeable {
  /** What formats that can be read by the row aim for: larger arrays waste heap under G1. */
  protected static final int CHUNK_BYTES = 1 << 18;

  public abstract ImageInfo info();

  /** The size of the pieces that are decoded as a whole. */
  public abstract Box chunk();

  /** All pixels of a chunk, also those beyond the image, in the file's own sign and byte order. */
  protected abstract ByteBuffer decode(Box chunk) throws IOException;

  /** Fills a block that lies inside the image. Many threads may call this at once. */
  public final void read(Block target) {
    new Grid(target.box(), chunk())
        .forEach(
            Parallel.THREADS,
            chunk -> ChunkCache.get(this, chunk, () -> load(chunk)).copyTo(target));
  }

  final Block load(Box chunk) {
    try {
      ByteBuffer bytes = decode(chunk);
      if (info().signed()) {
        StoredPixels.flipSign(bytes);
      }
      return new Block(chunk, info().type().view(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    ChunkCache.forget(this);
  }
}
