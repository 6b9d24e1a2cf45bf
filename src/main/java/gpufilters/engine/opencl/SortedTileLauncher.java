package gpufilters.engine.opencl;

import gpufilters.graph.Footprint;
import gpufilters.graph.Selection;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.stream.IntStream;
import org.jocl.cl_mem;

/** Launches the large median that sorted_tile.cl describes, batch by batch. */
final class SortedTileLauncher {
  /** The entries that tile_select.cl tests at once. */
  private static final int WALK_STEP = 32;

  private static final int PAIR_BYTES = 8;
  private static final int SCRATCH_PER_ENTRY = PAIR_BYTES + Integer.BYTES + 1;

  private final Workspace workspace;
  private final Selection selection;
  private final Footprint window;
  private final Columns columns;
  private final DeviceBlock in;
  private final DeviceBlock out;
  private final Region tile;
  private final Region extent;
  private final Region tiles;
  private final int entries;
  private final int stride;
  private final int samples;

  SortedTileLauncher(
      Workspace workspace, Selection selection, DeviceBlock input, DeviceBlock output) {
    this.workspace = workspace;
    this.selection = selection;
    window = selection.window();
    // A window slides most cheaply along its longest axis.
    Axis sliding = window.radius(Axis.Z) > window.radius(Axis.Y) ? Axis.Z : Axis.Y;
    columns = new Columns(window, sliding);
    in = input.facing(sliding);
    out = output.facing(sliding);
    tile = Tuning.sortedTile(columns, out.region());
    extent =
        Region.ofSize(
            tile.width() + 2 * columns.radius(Axis.X),
            tile.height() + 2 * columns.radius(Axis.Y),
            tile.depth() + 2 * columns.radius(Axis.Z));
    tiles = WorkGroups.covering(out.region(), tile.width(), tile.height(), tile.depth());
    entries = (int) extent.voxels();
    stride = WorkGroups.ceilDiv(entries, WALK_STEP) * WALK_STEP;
    samples = Tuning.samples(entries);
  }

  void run() {
    long binBytes = 2L * samples * Integer.BYTES;
    long fitting = workspace.scratchAllowance() / ((long) stride * SCRATCH_PER_ENTRY + binBytes);
    long batches = (tiles.voxels() - 1) / Math.max(1, fitting) + 1;
    long perBatch = (tiles.voxels() - 1) / batches + 1;
    cl_mem pairs = workspace.allocate(perBatch * stride * PAIR_BYTES);
    cl_mem binEnds = workspace.allocate(perBatch * binBytes);
    cl_mem sorted = workspace.allocate(perBatch * stride * Integer.BYTES);
    cl_mem map = workspace.allocate(perBatch * stride);
    for (long first = 0; first < tiles.voxels(); first += perBatch) {
      int count = (int) Math.min(perBatch, tiles.voxels() - first);
      Slots<Slot> packed = packedTiles((int) first);
      int group = workspace.limits().group(Tuning.sortGroup(samples));
      workspace.launch(
          200.0 * entries * count,
          () ->
              new Launch(sorting(group), "bin_tiles", Region.ofSize(count, 1, 1))
                  .with("in", in)
                  .with("outLayout", out.layout())
                  .with("packedTiles", packed)
                  .with("pairs", pairs)
                  .with("binEnds", binEnds)
                  .with("entryBins", sorted));
      Region ranking = Region.ofSize(WorkGroups.ceilDiv(entries, group), count, 1);
      workspace.launch(
          (100 + 10.0 * entries / samples) * entries * count,
          () ->
              new Launch(sorting(group), "rank_tiles", ranking)
                  .with("packedTiles", packed)
                  .with("pairs", pairs)
                  .with("binEnds", binEnds)
                  .with("sorted", sorted)
                  .with("buckets", map));
      select(count, packed, sorted, map);
    }
  }

  private Program sorting(int group) {
    return program(group, "tile_sort.cl").define("SAMPLES", samples);
  }

  private Program program(int group, String file) {
    Program program = new Program(group, in, out, "select_rules.cl", "sorted_tile.cl", file);
    return SelectRules.define(program, selection)
        .define("BUCKETS", Tuning.BUCKETS)
        .nameSlots(Slot.class);
  }

  private void select(int count, Slots<Slot> packed, cl_mem sorted, cl_mem map) {
    double perStep = 200 + 20 * columns.estimate() + 5.0 * bucketSize();
    int run = Math.min(tile.height(), Tuning.slideRun(columns, perStep));
    int items = tile.width() * WorkGroups.ceilDiv(tile.height(), run) * tile.depth();
    int group = DeviceLimits.SMALLEST_GROUP;
    workspace.launch(
        (perStep + 8.0 * window.count() / run) * tile.voxels() * count,
        () ->
            new Launch(
                    program(group, "tile_select.cl").define("IS_CIRCLE", window.circleBound() >= 0),
                    "select_tiles",
                    Region.ofSize(WorkGroups.ceilDiv(items, group), count, 1))
                .between(in, out)
                .with("packedTiles", packed)
                .with("sorted", sorted)
                .with("buckets", map)
                .with("edges", edges())
                .with("columnCount", columns.count())
                .with("halfWidths", halfWidths())
                .with("circleBound", window.circleBound())
                .with("ranks", SelectRules.ranks(selection))
                .with("windowSize", (int) window.count())
                .with("run", run));
  }

  private int bucketSize() {
    return WorkGroups.ceilDiv(entries, Tuning.BUCKETS * WALK_STEP) * WALK_STEP;
  }

  /** What tiles_of reads. */
  private Slots<Slot> packedTiles(int first) {
    boolean circle = window.circleBound() >= 0;
    int shiftY = circle ? 16 : bitsFor(extent.width());
    int shiftZ = circle ? 31 : shiftY + bitsFor(extent.height());
    return new Slots<>(Slot.class)
        .put(Slot.TILES_WIDTH, tile.width())
        .put(Slot.TILES_HEIGHT, tile.height())
        .put(Slot.TILES_DEPTH, tile.depth())
        .put(Slot.TILES_RADIUS_X, columns.radius(Axis.X))
        .put(Slot.TILES_RADIUS_Y, columns.radius(Axis.Y))
        .put(Slot.TILES_RADIUS_Z, columns.radius(Axis.Z))
        .put(Slot.TILES_ACROSS, tiles.width())
        .put(Slot.TILES_DOWN, tiles.height())
        .put(Slot.TILES_FIRST, first)
        .put(Slot.TILES_STRIDE, stride)
        .put(Slot.TILES_BUCKET_SIZE, bucketSize())
        .put(Slot.TILES_SHIFT_Y, shiftY)
        .put(Slot.TILES_SHIFT_Z, shiftZ);
  }

  private static int bitsFor(int size) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(size - 1);
  }

  private Table edges() {
    return new Table(
        "edges " + columns + extent,
        () -> columns.list().stream().flatMapToInt(this::edge).toArray());
  }

  private IntStream edge(int[] column) {
    int middle = column[0] + column[2] * extent.height() * extent.width();
    return IntStream.of(middle - column[1] * extent.width(), middle + column[1] * extent.width());
  }

  private Table halfWidths() {
    int y = columns.radius(Axis.Y);
    int z = columns.radius(Axis.Z);
    return new Table(
        "rows " + columns,
        () ->
            IntStream.rangeClosed(-z, z)
                .flatMap(dz -> IntStream.rangeClosed(-y, y).map(dy -> columns.halfWidth(dy, dz)))
                .toArray());
  }

  private enum Slot {
    TILES_WIDTH,
    TILES_HEIGHT,
    TILES_DEPTH,
    TILES_RADIUS_X,
    TILES_RADIUS_Y,
    TILES_RADIUS_Z,
    TILES_ACROSS,
    TILES_DOWN,
    TILES_FIRST,
    TILES_STRIDE,
    TILES_BUCKET_SIZE,
    TILES_SHIFT_Y,
    TILES_SHIFT_Z
  }
}
