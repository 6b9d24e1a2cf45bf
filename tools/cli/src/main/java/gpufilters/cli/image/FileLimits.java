package gpufilters.cli.image;

import gpufilters.FilterException;
import gpufilters.engine.Parallel;
import gpufilters.image.Heap;
import gpufilters.image.Region;

/** The sizes that a header may claim, and how the heap is shared out. */
public final class FileLimits {
  private static final int MAX_SIDE = 1 << 24;
  private static final long MAX_CHUNK_BYTES = 2000L << 20;

  /** The most that is read of a JSON file. */
  public static final int MAX_METADATA_BYTES = 16 << 20;

  public static final long HEAP = Runtime.getRuntime().maxMemory();

  /** With several blocks of an output under way, one is stored while another is filtered. */
  private static final int BLOCKS_AT_ONCE = 3;

  public static final long BLOCK_BYTES = Math.min(HEAP / 32, 256L << 20);

  /** The chunks that are being decoded, or encoded, unless one alone is larger. */
  static final long CODEC_BYTES = HEAP / 16;

  public static final String MORE_HEAP = "Give Java more memory, as in JAVA_OPTS=-Xmx16g.";

  private FileLimits() {}

  /**
   * How many such blocks to work on at once: fewer if a single chunk is more than a block's share.
   */
  public static int blocksAtOnce(Grid blocks, int pixelBytes) {
    long bytes = blocks.cell(0).intersect(blocks.area()).voxels() * pixelBytes;
    return (int) Math.max(1, Math.min(BLOCKS_AT_ONCE, BLOCKS_AT_ONCE * BLOCK_BYTES / bytes));
  }

  /** How many threads may decode or encode chunks of this size. */
  public static int codecThreads(long chunkBytes) {
    return (int) Math.max(1, Math.min(Parallel.THREADS, CODEC_BYTES / chunkBytes));
  }

  /** A length from a header. */
  public static int side(long length, String name) {
    if (length < 1 || length > MAX_SIDE) {
      throw new FilterException(
          "The header gives " + name + " as " + length + "; it must be 1 to " + MAX_SIDE + ".");
    }
    return (int) length;
  }

  /** The bytes of a chunk, which has to be in memory as a whole. */
  public static int chunkBytes(Region chunk, int pixelBytes) {
    double bytes = (double) chunk.voxels() * pixelBytes;
    if (bytes > Math.min(HEAP / 6, MAX_CHUNK_BYTES)) {
      String fix =
          bytes > MAX_CHUNK_BYTES
              ? "the limit is 2000 MB. Unless the header is damaged, save the image in tiles."
              : "that is over a sixth of Java's heap. " + MORE_HEAP;
      throw new FilterException(
          "The pixels are stored in pieces of " + Heap.megabytes(bytes) + " each, and " + fix);
    }
    return (int) bytes;
  }

  /** The most that so many bytes can take once they are compressed, with room for padding. */
  public static long storedBytes(int decodedBytes) {
    return Math.min(2L * decodedBytes + (1 << 20), Integer.MAX_VALUE - 8);
  }

  public static FilterException unsupportedType(String name) {
    return new FilterException(
        "The pixels are " + name + ". Convert them to 8-bit, 16-bit or 32-bit numbers.");
  }
}
