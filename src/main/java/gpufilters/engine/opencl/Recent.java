package gpufilters.engine.opencl;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Values that hold a native handle, kept by recent use until they are trimmed. Not thread-safe.
 *
 * @param <V> the values
 */
final class Recent<V> {
  private final Map<Object, V> values = new LinkedHashMap<>(16, 0.75f, true);
  private final Consumer<V> release;

  Recent(Consumer<V> release) {
    this.release = release;
  }

  V get(Object key, Supplier<V> maker) {
    return values.computeIfAbsent(key, missing -> maker.get());
  }

  /** Releases the values that were used longest ago, until so many are left. */
  void trimTo(int count) {
    for (Iterator<V> oldest = values.values().iterator(); values.size() > count; ) {
      release.accept(oldest.next());
      oldest.remove();
    }
  }
}
