package gpufilters.image;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The pixels that were used last, of all files and lazy results: in a quarter of the heap, or in
 * what running jobs have reserved. Java takes them back before it would run out of memory.
 */
public final class Cache {
  public static final long USUAL_BYTES = Runtime.getRuntime().maxMemory() / 4;

  private static final int ENTRY_OVERHEAD = 400;

  /** By owner and box. */
  private static final Map<List<Object>, Entry> ENTRIES = new LinkedHashMap<>(256, 0.75f, true);

  private static long used;
  private static long reserved;

  private Cache() {}

  /** What an array of so many bytes counts for. */
  public static long weightOf(long bytes) {
    return Heap.footprint(bytes) + ENTRY_OVERHEAD;
  }

  /**
   * Threads that want the same box wait for the one that makes it. The cache holds on to the owner,
   * so one that is never forgotten should be a bare token.
   */
  @SuppressWarnings("unchecked") // An owner keeps one type of value.
  public static <T> T get(Object owner, Region box, long bytes, Supplier<T> maker) {
    return (T) entry(Arrays.asList(owner, box), weightOf(bytes)).get(maker);
  }

  public static synchronized boolean holds(Object owner, Region box) {
    return ENTRIES.containsKey(Arrays.asList(owner, box));
  }

  private static synchronized Entry entry(List<Object> key, long bytes) {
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

  /** Makes these boxes the last to go, because they are about to be read. */
  public static synchronized void favour(Object owner, Predicate<Region> needed) {
    for (List<Object> key : new ArrayList<>(ENTRIES.keySet())) {
      if (key.get(0).equals(owner) && needed.test((Region) key.get(1))) {
        ENTRIES.put(key, ENTRIES.remove(key));
      }
    }
  }

  /** Returns whether there was anything to forget. */
  public static synchronized boolean forget(Predicate<Object> owners) {
    boolean any = ENTRIES.keySet().removeIf(key -> owners.test(key.get(0)));
    used = ENTRIES.values().stream().mapToLong(entry -> entry.bytes).sum();
    return any;
  }

  private static final class Entry {
    private final long bytes;
    private SoftReference<Object> kept = new SoftReference<>(null);

    Entry(long bytes) {
      this.bytes = bytes;
    }

    synchronized Object get(Supplier<?> maker) {
      Object value = kept.get();
      if (value == null) {
        value = maker.get();
        kept = new SoftReference<>(value);
      }
      return value;
    }
  }
}
