package gpufilters.cli.image;

import gpufilters.engine.Parallel;
import gpufilters.image.Block;
import gpufilters.image.Cache;
import gpufilters.image.Image;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.imagej.stack.Calibrated;
import ij.measure.Calibration;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** An image on disk, read chunk by chunk: strips, tiles, Zarr chunks, or all of a small picture. */
public abstract class ImageFile implements Image, Calibrated, Closeable {
  /** What formats that can be read by the row aim for: larger arrays waste heap under G1. */
  protected static final int CHUNK_BYTES = 1 << 18;

  private static final int DECODING_KILOBYTES = (int) (FileLimits.CODEC_BYTES >> 10);

  /** Keeps many threads from decoding huge chunks at once. */
  private static final Semaphore DECODING = new Semaphore(DECODING_KILOBYTES, true);

  private final ImageInfo info;
  private final Region chunk;
  private final long chunkBytes;
  private final Remarks remarks;
  private volatile Unpacked copy;
  private volatile boolean cached;

  protected ImageFile(ImageInfo info, Region chunk) {
    this(info, chunk, new Remarks());
  }

  /** Refuses a chunk that is too large for the heap. */
  protected ImageFile(ImageInfo info, Region chunk, Remarks remarks) {
    this.remarks = remarks;
    this.info = info;
    this.chunk = chunk;
    chunkBytes = FileLimits.chunkBytes(chunk, info.type().bytes());
  }

  public final ImageInfo info() {
    return info;
  }

  public final Remarks remarks() {
    return remarks;
  }

  /** What the file holds, before any conversion. */
  public StoredType storedType() {
    return StoredType.of(info);
  }

  /** The LUT that the file shows its levels through. */
  public Optional<Palette> palette() {
    return Optional.empty();
  }

  @Override
  public boolean hasInvertedLut() {
    return palette().filter(Palette::isInverted).isPresent();
  }

  /** The size of the pieces that are decoded as a whole. */
  public final Region chunk() {
    return chunk;
  }

  /** All pixels of a chunk, also those beyond the image, in the file's own sign and byte order. */
  protected abstract ByteBuffer decode(Region chunk) throws IOException;

  @Override
  public final PixelType type() {
    return info.type();
  }

  @Override
  public final Region bounds() {
    return info.bounds();
  }

  @Override
  public final Calibration calibration() {
    return info.calibration();
  }

  @Override
  public final boolean isRgb() {
    return info.rgb();
  }

  @Override
  public final boolean isSigned() {
    return info.signed() || calibration().getCValue(0.0) == Short.MIN_VALUE;
  }

  @Override
  public final float[] values() {
    if (!info.signed() && !calibration().calibrated()) {
      return null;
    }
    float[] values = new float[type().maxLevel() + 1];
    for (int level = 0; level < values.length; level++) {
      values[level] =
          calibration().calibrated()
              ? (float) calibration().getCValue((double) level)
              : level + Short.MIN_VALUE;
    }
    return values;
  }

  /** Decodes each chunk once, into a temporary file in the folder, which the job then reads. */
  public final void whileUnpacked(Path folder, Runnable job) {
    try (Unpacked unpacked = new Unpacked(info, folder)) {
      new Grid(bounds(), chunk)
          .forEach(FileLimits.codecThreads(chunkBytes), cell -> unpacked.write(load(cell)));
      copy = unpacked;
      job.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      copy = null;
    }
  }

  @Override
  public final void read(Block target) {
    if (copy != null) {
      copy.read(target);
      return;
    }
    cached = true;
    new Grid(target.bounds(), chunk)
        .forEach(
            Parallel.THREADS,
            cell -> Cache.get(this, cell, chunkBytes, () -> load(cell)).read(target));
  }

  /** Fills a block with pixels in the file's own sign, and keeps no chunk. */
  final void decodeInto(Block target) throws IOException {
    Grid parts = new Grid(target.bounds().intersect(bounds()), chunk);
    for (long i = 0; i < parts.count(); i++) {
      Region part = parts.cell(i);
      new Block(part, type().view(decode(part))).read(target);
    }
  }

  public final long chunkBytes() {
    return chunkBytes;
  }

  private Block load(Region chunk) {
    int kilobytes = (int) Math.min(Cache.weightOf(chunkBytes) >> 10, DECODING_KILOBYTES);
    DECODING.acquireUninterruptibly(kilobytes);
    try {
      ByteBuffer bytes = decode(chunk);
      StoredPixels.flipIfSigned(info.signed(), bytes);
      return new Block(chunk, info.type().view(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      DECODING.release(kilobytes);
    }
  }

  @Override
  public void close() throws IOException {
    // The search of the cache is slow, and a sequence closes a file for each chunk.
    if (cached) {
      Cache.forget(this::equals);
    }
  }
}
