package gpufilters.engine.host;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/**
 * The latest few items of a sequence, each computed when it is first asked for.
 *
 * @param <T> the storage of one item, which is reused
 */
final class Ring<T> {
  private final List<T> items = new ArrayList<>();
  private final int[] held;
  private final ObjIntConsumer<T> compute;

  Ring(int size, Supplier<T> newItem, ObjIntConsumer<T> compute) {
    this.compute = compute;
    held = new int[size];
    for (int i = 0; i < size; i++) {
      items.add(newItem.get());
    }
  }

  /** Starts a new sequence. This comes before the first one too. */
  void clear() {
    Arrays.fill(held, Integer.MIN_VALUE);
  }

  T get(int index) {
    int slot = Math.floorMod(index, held.length);
    T item = items.get(slot);
    if (held[slot] != index) {
      compute.accept(item, index);
      held[slot] = index;
    }
    return item;
  }
}
