package gpufilters.cli.image;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** The decoded chunks that were used last, of all open files, in a quarter of the heap. */
final class ChunkCache {
  private static final long BUDGET = Limits.HEAP / 4;
  private static final int ENTRY_OVERHEAD = 400;
  private static final int KILOBYTE = 1024;
  private static final int DECODING_KILOBYTES = (int) (Limits.HEAP / 8 / KILOBYTE);

  /** Keeps many threads from decoding huge chunks at once. */
  private static final Semaphore DECODING = new Semaphore(DECODING_KILOBYTES, true);

  private static final Map<Key, Entry> ENTRIES = new LinkedHashMap<>(256, 0.75f, true);
  private static long used;

  private ChunkCache() {}

  /** Threads that want the same chunk wait for the one that decodes it. */
  static Block get(ImageFile file, Box chunk, int bytes, Supplier<Block> decoder) {
    return entry(new Key(file, chunk), bytes).get(decoder);
  }

  private static synchronized Entry entry(Key key, int bytes) {
    Entry entry = ENTRIES.get(key);
    if (entry == null) {
      entry = new Entry((long) bytes + ENTRY_OVERHEAD);
      used += entry.bytes;
      Iterator<Entry> oldest = ENTRIES.values().iterator();
      while (used > BUDGET && oldest.hasNext()) {
        used -= oldest.next().bytes;
        oldest.remove();
      }
      ENTRIES.put(key, entry);
    }
    return entry;
  }

  static synchronized void forget(ImageFile file) {
    ENTRIES.keySet().removeIf(key -> key.file().equals(file));
    used = ENTRIES.values().stream().mapToLong(entry -> entry.bytes).sum();
  }

  private record Key(ImageFile file, Box chunk) {}

  private static final class Entry {
    private final long bytes;
    private Block block;

    Entry(long bytes) {
      this.bytes = bytes;
    }

    synchronized Block get(Supplier<Block> decoder) {
      if (block == null) {
        int kilobytes = (int) Math.min(bytes / KILOBYTE, DECODING_KILOBYTES);
        DECODING.acquireUninterruptibly(kilobytes);
        try {
          block = decoder.get();
        } finally {
          DECODING.release(kilobytes);
        }
      }
      return block;
    }
  }
}
