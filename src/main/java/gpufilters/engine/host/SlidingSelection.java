package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.Footprint;
import gpufilters.graph.Selection;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;

/** Snakes one window through each patch, and tells a {@link Tally} what enters and leaves it. */
final class SlidingSelection extends HostStep {
  /** A histogram wins while it has no more bins than this for each voxel of the window. */
  private static final int BINS_PER_VOXEL = 8;

  private static final int MOST_BINS = 1 << 17;

  /** The shortest side of a patch, by the number of axes on which the window has a radius. */
  private static final int[] SHORTEST_SIDE = {1, 1024, 48, 16};

  /** Longer sides would leave threads idle, and the progress bar still. */
  private static final int[] LONGEST_SIDE = {1, 2048, 256, 32};

  private final HostBlock input;
  private final Selection selection;
  private final Footprint window;
  private final Map<Axis, Edge> edges = new EnumMap<>(Axis.class);

  SlidingSelection(HostBlock input, Selection selection, HostBlock output, Region target) {
    super(output, target);
    this.input = input;
    this.selection = selection;
    window = selection.window();
  }

  /** A larger patch sorts less halo for each result, but leaves wider gaps between set bits. */
  @Override
  Region patch() {
    int axes = (int) Axis.SPACE.stream().filter(axis -> window.radius(axis) > 0).count();
    long[] sides = new long[3];
    for (Axis axis : Axis.SPACE) {
      long radius = window.radius(axis);
      long wanted =
          Math.max(
              SHORTEST_SIDE[axes], Math.min(axes == 3 ? radius : 2 * radius, LONGEST_SIDE[axes]));
      sides[axis.ordinal()] = radius == 0 ? 1 : wanted;
    }
    return evenPatch(sides[0], sides[1], sides[2]);
  }

  private double paddedVoxels() {
    Region patch = patch();
    double voxels = 1;
    for (Axis axis : Axis.SPACE) {
      voxels *= patch.size(axis) + 2.0 * window.radius(axis);
    }
    return voxels;
  }

  @Override
  long scratchBytes() {
    double voxels = paddedVoxels();
    return voxels > HostBlock.LONGEST_ARRAY
        ? Long.MAX_VALUE
        : (long) (Integer.BYTES * (3 * voxels + patch().voxels()));
  }

  @Override
  double cost() {
    return 40 + 4.0 * window.count() / window.span(longestFirst()[0]);
  }

  /** A step along the window's longest axis exchanges the fewest voxels. */
  private Axis[] longestFirst() {
    Axis[] axes = {Axis.X, Axis.Y, Axis.Z};
    Arrays.sort(axes, Comparator.comparingInt(axis -> -window.radius(axis)));
    return axes;
  }

  @Override
  Consumer<Region> worker(Job job) {
    return new Worker(job);
  }

  private synchronized Edge edge(Axis axis) {
    return edges.computeIfAbsent(axis, along -> new Edge(window, along));
  }

  /** The way along one axis through the padded patch and through its results. */
  private final class Direction {
    private final Axis axis;

    /** Null if no patch has a step to take. Across a plane, the edge would be the whole window. */
    private final Edge edge;

    private int[] leading;
    private int[] trailing;
    private int stride;
    private int resultStride;

    Direction(Axis axis) {
      this.axis = axis;
      edge = patch().size(axis) == 1 ? null : edge(axis);
      leading = Scratch.ints(edge == null ? 0 : edge.size());
      trailing = Scratch.ints(leading.length);
    }

    void startOn(PaddedPatch padded, Region patch) {
      for (int i = 0; i < leading.length; i++) {
        leading[i] = padded.offset(edge.dx[i], edge.dy[i], edge.dz[i]);
        trailing[i] = -leading[i];
      }
      int dx = axis == Axis.X ? 1 : 0;
      int dy = axis == Axis.Y ? 1 : 0;
      int dz = axis == Axis.Z ? 1 : 0;
      stride = padded.offset(dx, dy, dz);
      resultStride = (dz * patch.height() + dy) * patch.width() + dx;
    }

    void reverse() {
      int[] offsets = leading;
      leading = trailing;
      trailing = offsets;
      stride = -stride;
      resultStride = -resultStride;
    }
  }

  private final class Worker implements Consumer<Region> {
    private final Job job;
    private final RankRule rule = new RankRule(selection);

    private final Axis[] order = longestFirst();
    private final Edge lines = edge(Axis.X);
    private final Direction along = new Direction(order[0]);
    private final Direction across = new Direction(order[1]);
    private final Direction through = new Direction(order[2]);
    private final int[] results = Scratch.ints((int) patch().voxels());
    private final PaddedPatch padded;
    private final Tally packedCounts;
    private final Tally histogram;
    private final Tally rankBits;
    private Tally tally;
    private final IntUnaryOperator keyAt = this::keyAt;
    private int centre;
    private int result;
    private int skipped;

    Worker(Job job) {
      this.job = job;
      padded = new PaddedPatch(job, window, (int) paddedVoxels(), rule);
      packedCounts = new PackedCounts(padded.levels);
      histogram = new Histogram(padded.levels);
      rankBits = new RankBits(padded.levels);
    }

    @Override
    public void accept(Region patch) {
      int mostBins = (int) Math.min(MOST_BINS, BINS_PER_VOXEL * window.count());
      padded.load(input, selection.outside(), patch, mostBins);
      if (padded.isRanked()) {
        tally = rankBits;
      } else {
        tally =
            PackedCounts.holds(padded.highestLevel(), window.count()) ? packedCounts : histogram;
      }
      tally.clear(padded.highestLevel());
      fillFirstWindow();
      along.startOn(padded, patch);
      across.startOn(padded, patch);
      through.startOn(padded, patch);
      for (int sheet = 0; sheet < patch.size(order[2]); sheet++) {
        for (int line = 0; line < patch.size(order[1]); line++) {
          job.checkCancelled();
          if (line > 0 || sheet > 0) {
            walk(line > 0 ? across : through, 1);
          }
          walk(along, patch.size(order[0]) - 1);
          along.reverse();
        }
        across.reverse();
      }
      forEachRow(
          job,
          patch,
          (y, z) -> {
            int row = (z - patch.z()) * patch.height() + y - patch.y();
            output.writeKeys(
                results, row * patch.width(), output.index(patch.x(), y, z), patch.width());
          });
    }

    private void fillFirstWindow() {
      centre = padded.offset(window.radius(Axis.X), window.radius(Axis.Y), window.radius(Axis.Z));
      result = 0;
      skipped = 0;
      for (int i = 0; i < lines.size(); i++) {
        job.checkCancelled();
        int middle = centre + padded.offset(0, lines.dy[i], lines.dz[i]);
        for (int voxel = middle - lines.dx[i]; voxel <= middle + lines.dx[i]; voxel++) {
          tally.add(voxel);
          skipped += padded.skips(voxel);
        }
      }
      pick();
    }

    private void walk(Direction direction, int steps) {
      for (int step = 0; step < steps; step++) {
        int from = centre;
        centre += direction.stride;
        result += direction.resultStride;
        tally.move(direction.leading, centre, from);
        if (padded.skipsAny()) {
          for (int offset : direction.leading) {
            skipped += padded.skips(centre + offset) - padded.skips(from - offset);
          }
        }
        pick();
      }
    }

    private int keyAt(int position) {
      return padded.key(tally.levelAt(position));
    }

    private void pick() {
      results[result] =
          skipped == 0
              ? keyAt(rule.fullRank)
              : rule.pick(padded.keyOf(centre), (int) window.count() - skipped, keyAt);
    }
  }
}
