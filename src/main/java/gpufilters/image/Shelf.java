package gpufilters.image;

import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Used arrays that wait for their next use, so that a filter leaves next to no garbage. One thread
 * at a time borrows a shelf, and gets the one that it had before if it can: those arrays are still
 * in its core's cache. Java takes them back before it would run out of memory.
 */
public final class Shelf {
  /** Each use has shelves of its own, or each shelf would end up holding the arrays of all. */
  public enum Use {
    BLOCKS,
    ROWS,
    TRANSFORMS
  }

  /** For all idle shelves together. */
  static final long MOST_BYTES = allowedIn(Runtime.getRuntime().maxMemory());

  private static final List<Shelf> IDLE = new ArrayList<>();

  private final Use use;
  private long lastThread;
  private long bytes;

  /** By their {@link #kindOf kind}, and then by their length. */
  private SoftReference<Map<Object, NavigableMap<Integer, Deque<Object>>>> arrays =
      new SoftReference<>(null);

  private Shelf(Use use) {
    this.use = use;
  }

  /** Nothing in a small heap: when Java takes the arrays back, it empties the {@link Cache} too. */
  private static long allowedIn(long heap) {
    return heap < 400 << 20 ? 0 : Math.min(512 << 20, heap / 32);
  }

  /** A shelf for this thread alone, until it is given back. */
  public static synchronized Shelf borrow(Use use) {
    long thread = Thread.currentThread().getId();
    int best = -1;
    for (int i = 0; i < IDLE.size(); i++) {
      if (IDLE.get(i).use == use && (best < 0 || IDLE.get(i).lastThread == thread)) {
        best = i;
      }
    }
    Shelf shelf = best < 0 ? new Shelf(use) : IDLE.remove(best);
    shelf.lastThread = thread;
    return shelf;
  }

  /** Too many arrays are mostly those of earlier filters, so all go, and this filter's return. */
  public void giveBack() {
    synchronized (Shelf.class) {
      IDLE.add(this);
      long total = 0;
      for (Shelf shelf : IDLE) {
        total += shelf.bytes;
      }
      if (total > MOST_BYTES) {
        IDLE.clear();
      }
    }
  }

  /** Lets go of every idle shelf, and returns whether there was one. */
  static synchronized boolean forgetAll() {
    boolean any = !IDLE.isEmpty();
    IDLE.clear();
    return any;
  }

  /** An array with any contents, and a length in this range. A new one has the least. */
  public Object take(Class<?> element, int least, int most) {
    Object array = find(element, least, most);
    return array == null ? Array.newInstance(element, least) : array;
  }

  /** Rows with any contents. They stay together, since a volume's transforms have millions. */
  public double[][] takeRows(int count, int length) {
    Object rows = find(length, count, count);
    return rows == null ? new double[count][length] : (double[][]) rows;
  }

  private Object find(Object kind, int least, int most) {
    Object array = remove(kind, least, most);
    return array == null ? removeFromIdle(kind, least, most) : array;
  }

  /** A few large tiles run on other threads in each call, whose shelves would all fill up. */
  private static synchronized Object removeFromIdle(Object kind, int least, int most) {
    Object array = null;
    for (int i = 0; array == null && i < IDLE.size(); i++) {
      array = IDLE.get(i).remove(kind, least, most);
    }
    return array;
  }

  private Object remove(Object kind, int least, int most) {
    NavigableMap<Integer, Deque<Object>> byLength = held(kind);
    Integer length = byLength.ceilingKey(least);
    if (length == null || length > most) {
      return null;
    }
    Deque<Object> alike = byLength.get(length);
    if (alike.size() == 1) {
      byLength.remove(length);
    }
    bytes -= bytesOf(alike.peek());
    return alike.pop();
  }

  /** Takes an array that nobody will touch again. */
  public void put(Object array) {
    long size = bytesOf(array);
    if (size > MOST_BYTES) {
      return;
    }
    if (bytes + size > MOST_BYTES) {
      arrays.clear();
    }
    held(kindOf(array))
        .computeIfAbsent(Array.getLength(array), key -> new ArrayDeque<>())
        .push(array);
    bytes += size;
  }

  private NavigableMap<Integer, Deque<Object>> held(Object kind) {
    Map<Object, NavigableMap<Integer, Deque<Object>>> all = arrays.get();
    if (all == null) {
      all = new HashMap<>();
      arrays = new SoftReference<>(all);
      bytes = 0;
    }
    return all.computeIfAbsent(kind, key -> new TreeMap<>());
  }

  /** The type of an array's elements or, if those are rows, their length. */
  private static Object kindOf(Object array) {
    return array instanceof double[][]
        ? (Object) ((double[][]) array)[0].length
        : array.getClass().getComponentType();
  }

  private static long bytesOf(Object array) {
    long length = Array.getLength(array);
    if (array instanceof double[][]) {
      return length * bytesOf(((double[][]) array)[0]);
    }
    if (array instanceof byte[] || array instanceof short[]) {
      return array instanceof byte[] ? length : Short.BYTES * length;
    }
    return (array instanceof double[] ? Double.BYTES : Float.BYTES) * length;
  }
}
