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

  /** A multiple of the size near the latest index, which spares most calls a division. */
  private int firstOfTurn;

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
    int slot = index - firstOfTurn;
    if (slot < 0) {
      slot += held.length;
    }
    if (slot < 0 || slot >= held.length) {
      slot = Math.floorMod(index, held.length);
      firstOfTurn = index - slot;
    }
    T item = items.get(slot);
    if (held[slot] != index) {
      compute.accept(item, index);
      held[slot] = index;
    }
    return item;
  }
}
