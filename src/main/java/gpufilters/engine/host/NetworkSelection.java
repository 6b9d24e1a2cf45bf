package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.Footprint;
import gpufilters.graph.Selection;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.function.Consumer;

/**
 * Selects from small windows, and from lines along y or z, with a {@link RowNetwork} for a few
 * output rows at a time. A network finds one fixed rank, so the border must leave no pixel out, and
 * a patch with a NaN to skip goes to {@link SlidingSelection}.
 */
final class NetworkSelection extends HostStep {
  private static final int LARGEST_WINDOW = 125;

  /** The limit where rows share nothing, or are too short to vectorise. */
  private static final int LARGEST_UNAIDED_WINDOW = 21;

  private static final int LONGEST_LINE = 501;
  private static final int SHORTEST_VECTOR = 64;

  /** A network for more rows would take too long to build. */
  private static final int LARGEST_GROUP = 128;

  private final HostBlock input;
  private final Selection selection;
  private final Footprint window;
  private final Region group;

  NetworkSelection(HostBlock input, Selection selection, HostBlock output, Region target) {
    super(output, target);
    this.input = input;
    this.selection = selection;
    window = selection.window();
    group = Region.ofSize(1, groupSide(Axis.Y, target), groupSide(Axis.Z, target));
  }

  static boolean suits(Footprint window, Region target) {
    if (target.width() < SHORTEST_VECTOR || window.count() == window.span(Axis.X)) {
      return window.count() <= LARGEST_UNAIDED_WINDOW;
    }
    boolean line = window.count() == Math.max(window.span(Axis.Y), window.span(Axis.Z));
    return window.count() <= (line ? LONGEST_LINE : LARGEST_WINDOW);
  }

  /** Neighbours share most of their work until they are about a window apart. */
  private int groupSide(Axis axis, Region target) {
    boolean flat = window.radius(Axis.Y) == 0 || window.radius(Axis.Z) == 0;
    int side = Math.max(flat ? 8 : 2, Integer.highestOneBit(window.span(axis)));
    int enough = Math.min(Integer.highestOneBit(2 * target.size(axis) - 1), LARGEST_GROUP);
    return window.radius(axis) == 0 ? 1 : Math.min(side, enough);
  }

  @Override
  Region patch() {
    if (window.radius(Axis.Z) == 0) {
      return wholeGroups(flatPatch(ROW_LENGTH, Math.max(32, 4 * group.height())));
    }
    int height = window.radius(Axis.Y) == 0 ? 1 : 16;
    return wholeGroups(evenPatch(ROW_LENGTH, height, 16L * group.depth()));
  }

  private Region wholeGroups(Region size) {
    return Region.ofSize(
        size.width(),
        (size.height() + group.height() - 1) & -group.height(),
        (size.depth() + group.depth() - 1) & -group.depth());
  }

  private int paddedWidth() {
    return patch().width() + 2 * window.radius(Axis.X);
  }

  /** A 3D window comes back to each row for the next planes. */
  private int cachedRows() {
    return window.span(Axis.Y) - 1 + (window.radius(Axis.Z) == 0 ? group : patch()).height();
  }

  private int cachedPlanes() {
    return window.span(Axis.Z) - 1 + group.depth();
  }

  @Override
  long scratchBytes() {
    long rows = RowCache.capacity(input.region, cachedRows(), cachedPlanes());
    return (rows + 3 * window.count() + group.voxels()) * paddedWidth() * Integer.BYTES;
  }

  @Override
  double cost() {
    return 6 + Math.min(window.count(), LARGEST_WINDOW);
  }

  @Override
  Consumer<Region> worker(Job job) {
    return new Worker(job);
  }

  private final class Worker implements Consumer<Region> {
    private final Job job;
    private final RankRule rule = new RankRule(selection);
    private final RowNetwork network = RowNetwork.of(window, group, rule.fullRank);
    private final int[][] rows = network.newRows(patch().width());
    private final int length = paddedWidth();
    private final RowCache<int[]> cache =
        new RowCache<>(
            input.region,
            selection.outside(),
            cachedRows(),
            cachedPlanes(),
            () -> Scratch.ints(length));
    private boolean sawNan;

    Worker(Job job) {
      this.job = job;
    }

    @Override
    public void accept(Region patch) {
      int radius = window.radius(Axis.X);
      RowReader reader =
          new RowReader(input, selection.outside(), patch.x() - radius, patch.width() + 2 * radius);
      sawNan = false;
      cache.restart(
          (y, z, row) -> {
            reader.readKeys(y, z, row, 0);
            sawNan |= rule.skipsNan() && KeyRows.anyFrom(SortKeys.NAN, row, reader.count());
          });
      for (int z = patch.z(); z < patch.end(Axis.Z) && !sawNan; z += group.depth()) {
        for (int y = patch.y(); y < patch.end(Axis.Y) && !sawNan; y += group.height()) {
          job.checkCancelled();
          int height = Math.min(group.height(), patch.end(Axis.Y) - y);
          int depth = Math.min(group.depth(), patch.end(Axis.Z) - z);
          filterGroup(new Region(patch.x(), y, z, patch.width(), height, depth));
        }
      }
      if (sawNan) {
        new SlidingSelection(input, selection, output, patch).run(job, work -> {});
      }
    }

    /** A group that is cut short reads its last rows again, for outputs that nobody keeps. */
    private void filterGroup(Region part) {
      int radiusY = window.radius(Axis.Y);
      int radiusZ = window.radius(Axis.Z);
      network.run(
          (x, y, z, row) -> {
            int[] keys =
                cache.get(
                    Math.min(part.y() + y - radiusY, part.end(Axis.Y) - 1 + radiusY),
                    Math.min(part.z() + z - radiusZ, part.end(Axis.Z) - 1 + radiusZ));
            System.arraycopy(keys, x, row, 0, part.width());
          },
          rows,
          part.width());
      forEachRow(
          job,
          part,
          (y, z) -> {
            int row = network.resultRow((z - part.z()) * group.height() + y - part.y());
            output.writeKeys(rows[row], 0, output.index(part.x(), y, z), part.width());
          });
    }
  }
}
