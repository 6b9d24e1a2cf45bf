package gpufilters.engine.opencl;

import java.util.EnumSet;
import java.util.Set;

/**
 * An int16 argument with named slots. One enum orders them for both sides: a kernel reads the slot
 * LAYOUT_X as {@code layout.LAYOUT_X}.
 *
 * @param <E> the slots' names
 */
final class Slots<E extends Enum<E>> {
  private final int[] words = new int[16];
  private final Set<E> unset;

  Slots(Class<E> names) {
    unset = EnumSet.allOf(names);
  }

  /** The macros that give a kernel these names. */
  static String definitions(Class<? extends Enum<?>> names) {
    StringBuilder text = new StringBuilder();
    for (Enum<?> slot : names.getEnumConstants()) {
      text.append("#define " + slot + " s" + Integer.toHexString(slot.ordinal()) + "\n");
    }
    return text.toString();
  }

  Slots<E> put(E slot, int value) {
    words[slot.ordinal()] = value;
    unset.remove(slot);
    return this;
  }

  int[] words() {
    if (!unset.isEmpty()) {
      throw new IllegalStateException("No value was put in " + unset);
    }
    return words;
  }
}
