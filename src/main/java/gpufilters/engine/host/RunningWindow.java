package gpufilters.engine.host;

import java.util.ArrayList;
import java.util.List;

/**
 * Reduces the last so many rows of a sequence with three joins a row, whatever their number (van
 * Herk's method). The sequence is cut into runs of that length, and a window is the end of one run
 * joined with the start of the next. Runs start at fixed image coordinates, so tiles agree.
 *
 * @param <R> the array that holds a row
 */
final class RunningWindow<R> {
  private final Reducer<R> reducer;
  private final int span;

  /** Up to the current place, the rows of this run; beyond it, the ends of the run before. */
  private final List<R> run = new ArrayList<>();

  private final R start;

  RunningWindow(Reducer<R> reducer, int span, int length) {
    this.reducer = reducer;
    this.span = span;
    for (int i = 0; span > 1 && i < span; i++) {
      run.add(reducer.newRow(length));
    }
    start = reducer.newRow(span > 1 ? length : 0);
  }

  /**
   * Takes the row at the next coordinate and replaces it by the total of the window that ends
   * there. That total means nothing until a whole span of rows has come in.
   */
  void advance(int coordinate, R row, int count) {
    if (span == 1) {
      return;
    }
    int place = Math.floorMod(coordinate, span);
    System.arraycopy(row, 0, run.get(place), 0, count);
    if (place == 0) {
      System.arraycopy(row, 0, start, 0, count);
    } else {
      reducer.join(start, start, row, count);
    }
    if (place < span - 1) {
      reducer.join(row, run.get(place + 1), start, count);
      return;
    }
    for (int i = span - 2; i >= 0; i--) {
      reducer.join(run.get(i), run.get(i), run.get(i + 1), count);
    }
    System.arraycopy(run.get(0), 0, row, 0, count);
  }
}
