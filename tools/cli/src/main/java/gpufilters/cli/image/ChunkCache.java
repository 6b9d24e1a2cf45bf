package gpufilters.cli.image;

import gpufilters.image.Block;
import gpufilters.image.Heap;
import gpufilters.image.Region;
import java.lang.ref.SoftReference;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The decoded chunks that were used last, of all open files: in a quarter of the heap, or in what
 * the running jobs have reserved. Java takes them back before it would run out of memory.
 */
public final class ChunkCache {
  public static final long USUAL_BYTES = FileLimits.HEAP / 4;

  private static final int ENTRY_OVERHEAD = 400;
  private static final int KILOBYTE = 1024;
  private static final int DECODING_KILOBYTES = (int) (FileLimits.CODEC_BYTES / KILOBYTE);

  /** Keeps many threads from decoding huge chunks at once. */
  private static final Semaphore DECODING = new Semaphore(DECODING_KILOBYTES, true);

  private static final Map<Key, Entry> ENTRIES = new LinkedHashMap<>(256, 0.75f, true);
  private static long used;
  private static long reserved;

  private ChunkCache() {}

  /** What one chunk of a file counts for. */
  public static long bytesPerChunk(ImageFile file) {
    return Heap.footprint(FileLimits.chunkBytes(file.chunk(), file.info().type().bytes()))
        + ENTRY_OVERHEAD;
  }

  /** Threads that want the same chunk wait for the one that decodes it. */
  static Block get(ImageFile file, Region chunk, Supplier<Block> decoder) {
    return entry(new Key(file, chunk), bytesPerChunk(file)).get(decoder);
  }

  private static synchronized Entry entry(Key key, long bytes) {
    Entry entry = ENTRIES.get(key);
    if (entry == null) {
      entry = new Entry(bytes);
      used += bytes;
      trim();
      ENTRIES.put(key, entry);
    }
    return entry;
  }

  private static void trim() {
    Iterator<Entry> oldest = ENTRIES.values().iterator();
    while (used > Math.max(USUAL_BYTES, reserved) && oldest.hasNext()) {
      used -= oldest.next().bytes;
      oldest.remove();
    }
  }

  /** A negative number gives the room back. */
  public static synchronized void reserve(long bytes) {
    reserved += bytes;
    trim();
  }

  /** Makes these chunks the last to go, because they are about to be read. */
  public static synchronized void favour(ImageFile file, Predicate<Region> needed) {
    List<Key> keys =
        ENTRIES.keySet().stream()
            .filter(key -> key.file().equals(file) && needed.test(key.chunk()))
            .toList();
    keys.forEach(key -> ENTRIES.put(key, ENTRIES.remove(key)));
  }

  public static synchronized void forget(ImageFile file) {
    ENTRIES.keySet().removeIf(key -> key.file().equals(file));
    used = ENTRIES.values().stream().mapToLong(entry -> entry.bytes).sum();
  }

  private record Key(ImageFile file, Region chunk) {}

  private static final class Entry {
    private final long bytes;
    private SoftReference<Block> kept = new SoftReference<>(null);

    Entry(long bytes) {
      this.bytes = bytes;
    }

    synchronized Block get(Supplier<Block> decoder) {
      Block block = kept.get();
      if (block == null) {
        int kilobytes = (int) Math.min(bytes / KILOBYTE, DECODING_KILOBYTES);
        DECODING.acquireUninterruptibly(kilobytes);
        try {
          block = decoder.get();
        } finally {
          DECODING.release(kilobytes);
        }
        kept = new SoftReference<>(block);
      }
      return block;
    }
  }
}
