package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.filter.Footprint;
import gpufilters.filter.Reduction;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reduces a square or a cuboid one axis at a time, as its rows stream by. */
final class SquareReduction extends Step {
  /** Patches get narrower to keep their rows within this many values. */
  private static final int SCRATCH_VALUES = 1 << 18;

  private final Block input;
  private final Reduction reduction;
  private final Footprint window;

  SquareReduction(Block input, Reduction reduction, Block output) {
    super(output, output.region, input);
    this.input = input;
    this.reduction = reduction;
    window = reduction.window();
  }

  @Override
  Region patch() {
    long radiusY = window.radius(Axis.Y);
    long radiusZ = window.radius(Axis.Z);
    Region tall =
        radiusZ == 0
            ? flatPatch(ROW_LENGTH, Math.max(64, 16 * radiusY))
            : evenPatch(ROW_LENGTH, Math.max(4, 16 * radiusY), Math.max(64, 16 * radiusZ));
    long narrowest = Math.max(SHORT_ROW, window.radius(Axis.X));
    long width = Math.min(ROW_LENGTH, SCRATCH_VALUES / rowsHeld(tall));
    Region size = evenPatch(Math.max(width, narrowest), tall.height(), tall.depth());
    return sharedOut(size, Math.max(SHORT_ROW, 3L * window.radius(Axis.X)));
  }

  private long rowsHeld(Region patch) {
    long forDepth = window.radius(Axis.Z) == 0 ? 0 : patch.height() * (window.span(Axis.Z) + 1L);
    return window.span(Axis.Y) + 1 + forDepth;
  }

  private int paddedWidth() {
    return patch().width() + 2 * window.radius(Axis.X);
  }

  @Override
  long scratchBytes() {
    Region patch = patch();
    return (rowsHeld(patch) * patch.width() + 5L * paddedWidth())
        * Reducer.bytesPerValue(reduction);
  }

  @Override
  double cost() {
    return 12;
  }

  @Override
  Consumer<Region> worker(Job job) {
    return new Worker<>(job, Reducer.of(input, reduction, output, paddedWidth()));
  }

  private final class Worker<R> implements Consumer<Region> {
    private final Job job;
    private final Reducer<R> reducer;
    private final RunningWindow<R> alongY;
    private final List<RunningWindow<R>> alongZ = new ArrayList<>();
    private final R pieces;
    private final R shifted;
    private final R totals;

    Worker(Job job, Reducer<R> reducer) {
      this.job = job;
      this.reducer = reducer;
      Region patch = patch();
      alongY = new RunningWindow<>(reducer, window.span(Axis.Y), patch.width());
      for (int y = 0; window.radius(Axis.Z) > 0 && y < patch.height(); y++) {
        alongZ.add(new RunningWindow<>(reducer, window.span(Axis.Z), patch.width()));
      }
      pieces = reducer.newRow(paddedWidth());
      shifted = reducer.newRow(paddedWidth());
      totals = reducer.newRow(patch.width());
    }

    @Override
    public void accept(Region patch) {
      int count = patch.width();
      int radiusX = window.radius(Axis.X);
      int radiusY = window.radius(Axis.Y);
      int radiusZ = window.radius(Axis.Z);
      RowReader reader =
          new RowReader(input, reduction.outside(), patch.x() - radiusX, count + 2 * radiusX);
      // Here y and z are the centre of the window that the incoming row completes.
      for (int z = patch.z() - 2 * radiusZ; z < patch.end(Axis.Z); z++) {
        for (int y = patch.y() - 2 * radiusY; y < patch.end(Axis.Y); y++) {
          job.checkCancelled();
          reducer.load(reader, y + radiusY, z + radiusZ, pieces);
          reduceAlongRow(count);
          alongY.advance(y, totals, count);
          if (y >= patch.y() && radiusZ > 0) {
            alongZ.get(y - patch.y()).advance(z, totals, count);
          }
          if (y >= patch.y() && z >= patch.z()) {
            reducer.store(totals, patch.x(), y, z, count);
          }
        }
      }
    }

    /** Doubles the pieces' length again and again, and joins one for each bit of the span. */
    private void reduceAlongRow(int count) {
      int span = window.span(Axis.X);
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
