package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.Footprint;
import gpufilters.graph.Reduction;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Reduces a disc or an ellipsoid by its cross-sections in x. Each holds the one further out, so one
 * row of partial results grows from the rim to the centre and is joined in on both sides.
 */
final class RoundReduction extends HostStep {
  private final HostBlock input;
  private final Reduction reduction;
  private final Footprint window;
  private final int radius;

  RoundReduction(HostBlock input, Reduction reduction, HostBlock output) {
    super(output, output.region);
    this.input = input;
    this.reduction = reduction;
    window = reduction.window();
    radius = window.radius(Axis.X);
  }

  @Override
  Region patch() {
    long width = Math.max(ROW_LENGTH / 2, 2L * radius);
    return window.radius(Axis.Z) == 0 ? flatPatch(width, 32) : evenPatch(width, 16, 32);
  }

  private int paddedWidth() {
    return patch().width() + 2 * radius;
  }

  /** A 3D window comes back to each row for the next plane. */
  private int cachedRows() {
    return window.span(Axis.Y) + (window.radius(Axis.Z) == 0 ? 0 : patch().height() - 1);
  }

  @Override
  long scratchBytes() {
    long rows = RowCache.capacity(input.region, cachedRows(), window.span(Axis.Z)) + 7;
    return Reducer.bytes(reduction, rows * paddedWidth(), patch())
        + 12L * Integer.BYTES * Edge.sizeBound(window, Axis.X);
  }

  @Override
  double cost() {
    return 6 + radius + Edge.sizeBound(window, Axis.X) / 4.0;
  }

  @Override
  Consumer<Region> worker(Job job) {
    Reducer<?> reducer = Reducer.of(input, reduction, output, paddedWidth(), patch());
    return reducer.passes(new Worker<>(job, reducer));
  }

  private final class Worker<R> implements Consumer<Region> {
    private final Job job;
    private final Reducer<R> reducer;
    private final Edge lines = new Edge(window, Axis.X);
    private final int[] longestFirst =
        IntStream.range(0, lines.size())
            .boxed()
            .sorted(Comparator.comparingInt(line -> -lines.dx[line]))
            .mapToInt(Integer::intValue)
            .toArray();
    private final RowCache<R> cache;
    private final R nothing;
    private final R section;
    private final R left;
    private final R right;
    private final R totals;

    Worker(Job job, Reducer<R> reducer) {
      this.job = job;
      this.reducer = reducer;
      int length = paddedWidth();
      cache =
          new RowCache<>(
              input.region,
              reduction.outside(),
              cachedRows(),
              window.span(Axis.Z),
              () -> reducer.newRow(length));
      nothing = reducer.newRow(length);
      section = reducer.newRow(length);
      left = reducer.newRow(length);
      right = reducer.newRow(length);
      totals = reducer.newRow(length);
    }

    @Override
    public void accept(Region patch) {
      RowReader reader =
          new RowReader(input, reduction.outside(), patch.x() - radius, patch.width() + 2 * radius);
      cache.restart((y, z, row) -> reducer.load(reader, y, z, row));
      forEachRow(job, patch, (y, z) -> filterRow(patch.x(), y, z, patch.width()));
    }

    private void filterRow(int x, int y, int z, int count) {
      int padded = count + 2 * radius;
      System.arraycopy(cache.get(y, z), 0, section, 0, padded);
      System.arraycopy(nothing, 0, totals, 0, count);
      int next = 0;
      for (int distance = radius; distance >= 0; distance--) {
        for (; next < lines.size() && lines.dx[longestFirst[next]] == distance; next++) {
          // The lines before the central one each stand for their opposite too.
          int line = longestFirst[next];
          if (line < lines.size() / 2) {
            job.checkCancelled();
            R row = cache.get(y + lines.dy[line], z + lines.dz[line]);
            R opposite = cache.get(y - lines.dy[line], z - lines.dz[line]);
            reducer.joinBoth(section, row, opposite, padded);
          }
        }
        System.arraycopy(section, radius - distance, left, 0, count);
        if (distance == 0) {
          reducer.join(totals, totals, left, count);
        } else {
          System.arraycopy(section, radius + distance, right, 0, count);
          reducer.joinBoth(totals, left, right, count);
        }
      }
      reducer.store(totals, x, y, z, count);
    }
  }
}
