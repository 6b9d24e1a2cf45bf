package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.Footprint;
import gpufilters.graph.Reduction;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/**
 * Reduces a square or a cuboid one axis at a time. Along z, a whole plane of a patch counts as one
 * row. Rows and planes beyond the image are reduced once, however far the window reaches.
 */
final class SquareReduction extends HostStep {
  /** Patches get narrower to keep their rows within this many values. */
  private static final int SCRATCH_VALUES = 1 << 18;

  private final HostBlock input;
  private final Reduction reduction;
  private final Footprint window;
  private final int radiusX;
  private final boolean flat;

  SquareReduction(HostBlock input, Reduction reduction, HostBlock output) {
    super(output, output.region);
    this.input = input;
    this.reduction = reduction;
    window = reduction.window();
    radiusX = window.radius(Axis.X);
    flat = window.radius(Axis.Z) == 0;
  }

  @Override
  Region patch() {
    long radiusY = window.radius(Axis.Y);
    Region tall =
        flat
            ? flatPatch(ROW_LENGTH, Math.max(64, 16 * radiusY))
            : evenPatch(
                ROW_LENGTH,
                radiusY == 0 ? 2 : Math.max(24, 4 * radiusY),
                Math.max(64, 16L * window.radius(Axis.Z)));
    long affordable = Math.max(SCRATCH_VALUES / rowsHeld(tall), Math.max(SHORT_ROW, radiusX));
    Region size = evenPatch(Math.min(ROW_LENGTH, affordable), tall.height(), tall.depth());
    return sharedOut(size, Math.max(SHORT_ROW, 3L * radiusX));
  }

  private long rowsHeld(Region patch) {
    return held(Axis.Y, patch) + (flat ? 0 : held(Axis.Z, patch) * patch.height());
  }

  private long held(Axis axis, Region patch) {
    int span = window.span(axis);
    return 2L + Math.min(span, input.region.size(axis)) + Math.min(span, patch.size(axis));
  }

  private int paddedWidth() {
    return patch().width() + 2 * radiusX;
  }

  @Override
  long scratchBytes() {
    Region patch = patch();
    return Reducer.bytes(reduction, rowsHeld(patch) * patch.width() + 4L * paddedWidth(), patch);
  }

  @Override
  double cost() {
    return 12;
  }

  @Override
  Consumer<Region> worker(Job job) {
    Reducer<?> reducer = Reducer.of(input, reduction, output, paddedWidth(), patch());
    return reducer.passes(new Worker<>(job, reducer));
  }

  private final class Worker<R> implements Consumer<Region> {
    private final Job job;
    private final Reducer<R> reducer;
    private final RowCache<R> rows;
    private final RowCache<R> planes;
    private final RunningWindow<R> alongY;
    private final RunningWindow<R> alongZ;
    private final R pieces;
    private final R shifted;
    private Region patch;

    Worker(Job job, Reducer<R> reducer) {
      this.job = job;
      this.reducer = reducer;
      Region size = patch();
      int area = flat ? 0 : size.width() * size.height();
      rows = cache(window.span(Axis.Y), 1, size.width());
      planes = cache(1, window.span(Axis.Z), area);
      alongY = new RunningWindow<>(reducer, window.radius(Axis.Y), size.height(), size.width());
      alongZ = new RunningWindow<>(reducer, window.radius(Axis.Z), size.depth(), area);
      pieces = reducer.newRow(paddedWidth());
      shifted = reducer.newRow(paddedWidth());
    }

    private RowCache<R> cache(int height, int depth, int length) {
      return new RowCache<>(
          input.region, reduction.outside(), height, depth, () -> reducer.newRow(length));
    }

    @Override
    public void accept(Region nextPatch) {
      patch = nextPatch;
      int width = patch.width();
      RowReader reader =
          new RowReader(input, reduction.outside(), patch.x() - radiusX, width + 2 * radiusX);
      rows.restart((y, z, totals) -> reduceRow(reader, y, z, totals));
      if (flat) {
        forEachRow(
            job,
            patch.with(Axis.Y, patch.y(), 1),
            (top, z) ->
                reducePlane(z, (totals, y) -> reducer.store(totals, patch.x(), y, z, width)));
        return;
      }
      planes.restart(
          (top, z, plane) ->
              reducePlane(
                  z, (totals, y) -> System.arraycopy(totals, 0, plane, (y - top) * width, width)));
      alongZ.slide(
          patch.z(),
          patch.end(Axis.Z),
          z -> fetch(planes, patch.y(), z),
          width * patch.height(),
          this::storePlane);
    }

    private R fetch(RowCache<R> cache, int y, int z) {
      job.checkCancelled();
      return cache.get(y, z);
    }

    private void reducePlane(int z, ObjIntConsumer<R> totals) {
      alongY.slide(patch.y(), patch.end(Axis.Y), y -> fetch(rows, y, z), patch.width(), totals);
    }

    private void storePlane(R plane, int z) {
      for (int row = 0; row < patch.height(); row++) {
        System.arraycopy(plane, row * patch.width(), shifted, 0, patch.width());
        reducer.store(shifted, patch.x(), patch.y() + row, z, patch.width());
      }
    }

    /** Doubles the pieces' length again and again, and joins one for each bit of the span. */
    private void reduceRow(RowReader reader, int y, int z, R totals) {
      int span = window.span(Axis.X);
      int count = patch.width();
      reducer.load(reader, y, z, pieces);
      System.arraycopy(pieces, 0, totals, 0, count);
      int covered = 1;
      for (int length = 2; length <= span; length *= 2) {
        int whole = count + span - length;
        System.arraycopy(pieces, length / 2, shifted, 0, whole);
        reducer.join(pieces, pieces, shifted, whole);
        if ((span & length) != 0) {
          System.arraycopy(pieces, covered, shifted, 0, count);
          reducer.join(totals, totals, shifted, count);
          covered += length;
        }
      }
    }
  }
}
