package gpufilters.storage;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** The planes of a slow source that were used last. Reads one at a time, as virtual stacks need. */
final class PlaneCache implements IntFunction<Object> {
  /** Slabs of this size keep a device busy; more would only take memory. */
  private static final long SLAB_BYTES = 128L << 20;

  /** A slab this many times as deep as the halo wastes little work on it. */
  private static final int SLAB_HALOS = 8;

  private final IntFunction<Object> reader;
  private final int capacity;
  private final int planesAtOnce;
  private final boolean holdsHalo;
  private final Object reading = new Object();
  private final Map<Integer, Object> held = new LinkedHashMap<>(16, 0.75f, true);

  /** The halo is how many planes to either side the filter reads. */
  PlaneCache(IntFunction<Object> reader, Layers layers, long planeBytes, int halo, long budget) {
    this.reader = reader;
    int depth = layers.bounds().depth() / layers.perPlane();
    long slab = Math.max(Math.max(1, SLAB_BYTES / planeBytes), (long) SLAB_HALOS * halo);
    // Each colour of an RGB volume takes its own pass, so it pays to keep the whole volume.
    long wanted = layers.isRgb() && halo > 0 ? depth : Math.min(depth, 2 * (slab + halo));
    // Reading each plane once is worth twice the budget.
    long least = 2L * halo + 2;
    long affordable = budget / planeBytes;
    long allowed = least <= 2 * budget / planeBytes ? Math.max(least, affordable) : affordable;
    capacity = (int) Math.max(1, Math.min(wanted, allowed));
    holdsHalo = capacity >= depth || capacity > 2L * halo;
    // With room for two slabs, a plane that the next slab needs is never the one used longest ago.
    long besideHalo = Math.max(1, (capacity - 2L * halo) / 2);
    planesAtOnce =
        capacity >= depth
            ? Integer.MAX_VALUE
            : (int) Math.min(capacity, besideHalo + 2L * halo) * layers.perPlane();
  }

  /** If not, planes are read again and again. */
  boolean holdsHalo() {
    return holdsHalo;
  }

  /** For {@link gpufilters.image.Source#planesAtOnce}. */
  int planesAtOnce() {
    return planesAtOnce;
  }

  /** Threads whose planes are here do not wait for a read. */
  @Override
  public Object apply(int index) {
    Object plane = find(index);
    if (plane != null) {
      return plane;
    }
    synchronized (reading) {
      plane = find(index);
      if (plane == null) {
        plane = reader.apply(index);
        keep(index, plane);
      }
      return plane;
    }
  }

  private synchronized Object find(int index) {
    return held.get(index);
  }

  private synchronized void keep(int index, Object plane) {
    held.put(index, plane);
    if (held.size() > capacity) {
      held.remove(held.keySet().iterator().next());
    }
  }
}
