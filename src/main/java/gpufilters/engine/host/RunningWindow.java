package gpufilters.engine.host;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/**
 * Reduces each window of a sequence of rows with three joins, whatever its span (van Herk's
 * method). The sequence is cut into runs of that span, and a window is the end of one run joined
 * with the start of the next. Runs begin at fixed image coordinates, so tiles agree.
 *
 * @param <R> the array that holds a row
 */
final class RunningWindow<R> {
  private final Reducer<R> reducer;
  private final int radius;
  private final int span;

  /** For the next few windows, the total from their first row to the end of its run. */
  private final List<R> ends = new ArrayList<>();

  private final R start;

  RunningWindow(Reducer<R> reducer, int radius, int mostWindows, int length) {
    this.reducer = reducer;
    this.radius = radius;
    span = 2 * radius + 1;
    for (int i = 0; i < Math.min(span, mostWindows); i++) {
      ends.add(reducer.newRow(length));
    }
    start = reducer.newRow(length);
  }

  /**
   * Gives the totals of the windows around some positions, in order. Their taker may change them.
   *
   * @param rows is asked only for rows of the window in hand
   */
  void slide(int from, int to, IntFunction<R> rows, int count, ObjIntConsumer<R> totals) {
    int centre = from;
    while (centre < to) {
      int runEnd = centre - radius + span - Math.floorMod(centre - radius, span);
      int windows = Math.min(to - centre, runEnd - (centre - radius));
      totalEnds(centre - radius, runEnd, windows, rows, count);
      int next = runEnd;
      for (int i = 0; i < windows; i++, centre++) {
        for (; next <= centre + radius; next++) {
          extend(start, next == runEnd ? null : start, rows.apply(next), count);
        }
        if (next > runEnd) {
          reducer.join(ends.get(i), ends.get(i), start, count);
        }
        totals.accept(ends.get(i), centre);
      }
    }
  }

  private void totalEnds(int first, int runEnd, int windows, IntFunction<R> rows, int count) {
    R later = null;
    for (int position = runEnd - 1; position >= first; position--) {
      R end = ends.get(Math.min(position - first, windows - 1));
      extend(end, later, rows.apply(position), count);
      later = end;
    }
  }

  private void extend(R result, R soFar, R row, int count) {
    if (soFar == null) {
      System.arraycopy(row, 0, result, 0, count);
    } else {
      reducer.join(result, soFar, row, count);
    }
  }
}
