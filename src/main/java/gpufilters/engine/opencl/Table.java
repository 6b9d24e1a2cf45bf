package gpufilters.engine.opencl;

import java.nio.IntBuffer;
import java.util.function.Supplier;

/** A small read-only kernel argument, such as weights, that stays on the device between calls. */
final class Table {
  private final Object key;
  private final Supplier<int[]> words;

  /** A table that is costly to make. Equal names must mean equal words. */
  Table(Object name, Supplier<int[]> words) {
    key = name;
    this.words = words;
  }

  Table(int[] words) {
    key = IntBuffer.wrap(words);
    this.words = () -> words;
  }

  /** The arrays one after another. */
  static Table of(float[]... arrays) {
    int size = 0;
    for (float[] array : arrays) {
      size += array.length;
    }
    IntBuffer words = IntBuffer.allocate(size);
    for (float[] array : arrays) {
      for (float value : array) {
        words.put(Float.floatToRawIntBits(value));
      }
    }
    return new Table(words.array());
  }

  Object key() {
    return key;
  }

  int[] words() {
    return words.get();
  }
}
