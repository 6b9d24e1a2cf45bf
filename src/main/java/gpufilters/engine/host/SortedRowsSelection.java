package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.filter.Footprint;
import gpufilters.filter.Selection;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;

/**
 * Keeps the windows of a whole row of pixels sorted while they move along y or z. Row k holds each
 * window's k-th key, so exchanging a key in all of them is branch-free vector arithmetic. It suits
 * small windows, and lines through time.
 */
final class SortedRowsSelection extends Step {
  /** The row operations per step above which {@link SlidingSelection} is faster. */
  private static final int MOST_OPERATIONS = 200;

  private final Block input;
  private final Selection selection;
  private final Footprint window;
  private final Axis axis;

  SortedRowsSelection(Block input, Selection selection, Block output) {
    super(output, output.region, input);
    this.input = input;
    this.selection = selection;
    window = selection.window();
    axis = longerAxis(window);
  }

  static boolean suits(Footprint window) {
    return operations(window) <= MOST_OPERATIONS;
  }

  private static double operations(Footprint window) {
    return (double) window.count() * Edge.sizeBound(window, longerAxis(window));
  }

  private static Axis longerAxis(Footprint window) {
    return window.radius(Axis.Z) > window.radius(Axis.Y) ? Axis.Z : Axis.Y;
  }

  @Override
  Region patch() {
    long length = Math.max(64, 32L * window.radius(axis));
    return axis == Axis.Y ? flatPatch(ROW_LENGTH, length) : evenPatch(ROW_LENGTH, 1, length);
  }

  private int paddedWidth() {
    return patch().width() + 2 * window.radius(Axis.X);
  }

  /** The row that has just left the window is still needed. */
  private int cached(Axis on) {
    return window.span(on) + (on == axis ? 1 : 0);
  }

  @Override
  long scratchBytes() {
    long rows = RowCache.capacity(input.region, cached(Axis.Y), cached(Axis.Z));
    return (rows + window.count() + 3) * paddedWidth() * Integer.BYTES;
  }

  @Override
  double cost() {
    return 6 + operations(window) / 3;
  }

  @Override
  Consumer<Region> worker(Job job) {
    return new Worker(job);
  }

  private final class Worker implements Consumer<Region> {
    private final Job job;
    private final RankRule rule = new RankRule(selection);
    private final Edge edge = new Edge(window, axis);
    private final int radiusX = window.radius(Axis.X);
    private final int stepY = axis == Axis.Y ? 1 : 0;
    private final int stepZ = 1 - stepY;
    private final int length = paddedWidth();
    private final int[][] sorted = new int[(int) window.count()][length];
    private final int[] leaving = new int[length];
    private final int[] result = new int[length];
    private final RowCache<int[]> cache =
        new RowCache<>(
            input.region,
            selection.outside(),
            cached(Axis.Y),
            cached(Axis.Z),
            () -> new int[length]);
    private int[] entering = new int[length];
    private int count;
    private int column;
    private final IntUnaryOperator keyInColumn = rank -> sorted[rank][column];

    Worker(Job job) {
      this.job = job;
    }

    @Override
    public void accept(Region patch) {
      count = patch.width();
      RowReader reader =
          new RowReader(input, selection.outside(), patch.x() - radiusX, count + 2 * radiusX);
      cache.restart((y, z, row) -> reader.readKeys(y, z, row, 0));
      forEachRow(
          job,
          patch.with(axis, patch.start(axis), 1),
          (y, z) -> {
            fill(y, z);
            store(patch.x(), y, z);
            for (int i = 1; i < patch.size(axis); i++) {
              moveTo(y + i * stepY, z + i * stepZ);
              store(patch.x(), y + i * stepY, z + i * stepZ);
            }
          });
    }

    private void fetch(int dx, int y, int z, int[] row) {
      System.arraycopy(cache.get(y, z), radiusX + dx, row, 0, count);
    }

    /** Sorts the first window of a line by insertion. */
    private void fill(int y, int z) {
      int filled = 0;
      for (int i = 0; i < edge.size(); i++) {
        int halfSpan = axis == Axis.Y ? edge.dy[i] : edge.dz[i];
        for (int back = 0; back <= 2 * halfSpan; back++) {
          fetch(edge.dx[i], y + edge.dy[i] - back * stepY, z + edge.dz[i] - back * stepZ, entering);
          for (int k = 0; k < filled; k++) {
            KeyRows.order(sorted[k], entering, count);
          }
          settleAt(filled++);
        }
      }
    }

    private void moveTo(int y, int z) {
      int last = sorted.length - 1;
      for (int i = 0; i < edge.size(); i++) {
        fetch(edge.dx[i], y + edge.dy[i], z + edge.dz[i], entering);
        fetch(-edge.dx[i], y - stepY - edge.dy[i], z - stepZ - edge.dz[i], leaving);
        for (int k = 0; k < last; k++) {
          if (input.type.isInteger()) {
            KeyRows.exchangeLevels(sorted[k], sorted[k + 1], leaving, entering, count);
          } else {
            KeyRows.exchange(sorted[k], sorted[k + 1], leaving, entering, count);
          }
        }
        settleAt(last);
      }
    }

    /** What was carried past every lower row is the largest key. */
    private void settleAt(int position) {
      int[] spare = sorted[position];
      sorted[position] = entering;
      entering = spare;
    }

    private void store(int x, int y, int z) {
      System.arraycopy(sorted[rule.fullRank], 0, result, 0, count);
      if (rule.canSkip()) {
        int[] largest = sorted[sorted.length - 1];
        int[] centres = cache.get(y, z);
        for (int i = 0; i < count; i++) {
          if (largest[i] >= rule.firstSkipped) {
            column = i;
            result[i] = rule.pick(centres[radiusX + i], countInColumn(), keyInColumn);
          }
        }
      }
      output.writeKeys(result, 0, output.index(x, y, z), count);
    }

    private int countInColumn() {
      int counted = sorted.length;
      while (counted > 0 && sorted[counted - 1][column] >= rule.firstSkipped) {
        counted--;
      }
      return counted;
    }
  }
}
