package gpufilters.engine.host;

import gpufilters.image.Shelf;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The arrays of a step's worker: zeros, as from new, but used again once this thread has left the
 * step. So a worker asks for each once, and not for each patch.
 */
final class Scratch {
  private static final ThreadLocal<Scratch> OPEN = new ThreadLocal<>();

  /** Steps nest where one reads a lazy image, or hands a patch to another method. */
  private final Scratch outer = OPEN.get();

  private final List<Object> taken = new ArrayList<>();
  private Shelf shelf;

  private Scratch() {}

  static Scratch open() {
    Scratch scratch = new Scratch();
    OPEN.set(scratch);
    return scratch;
  }

  void close() {
    OPEN.set(outer);
    if (shelf != null) {
      taken.forEach(shelf::put);
      shelf.giveBack();
    }
  }

  static float[] floats(int length) {
    float[] row = (float[]) OPEN.get().take(float.class, length);
    Arrays.fill(row, 0);
    return row;
  }

  static float[][] floats(int rows, int length) {
    float[][] all = new float[rows][];
    Arrays.setAll(all, row -> floats(length));
    return all;
  }

  static int[] ints(int length) {
    int[] row = (int[]) OPEN.get().take(int.class, length);
    Arrays.fill(row, 0);
    return row;
  }

  static int[][] ints(int rows, int length) {
    int[][] all = new int[rows][];
    Arrays.setAll(all, row -> ints(length));
    return all;
  }

  static double[] doubles(int length) {
    double[] row = (double[]) OPEN.get().take(double.class, length);
    Arrays.fill(row, 0);
    return row;
  }

  private Object take(Class<?> element, int length) {
    if (shelf == null) {
      shelf = Shelf.borrow(Shelf.Use.ROWS);
    }
    Object array = shelf.take(element, length, length);
    taken.add(array);
    return array;
  }
}
