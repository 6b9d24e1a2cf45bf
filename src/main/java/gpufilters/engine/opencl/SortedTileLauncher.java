package gpufilters.engine.opencl;

import gpufilters.graph.Footprint;
import gpufilters.graph.Selection;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jocl.cl_mem;

/** Launches the large median that sorted_tile.cl describes, batch by batch. */
final class SortedTileLauncher {
  /** The entries that tile_select.cl tests at once. */
  private static final int WALK_STEP = 32;

  private static final int PAIR_BYTES = 8;

  /** Up to this side of the extent, tile_select.cl tests a position with one multiplication. */
  private static final int NARROW_SIDE = 128;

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
  private final boolean isCircle;
  private final int shiftY;
  private final int shiftZ;
  private final Element position;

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
    isCircle = window.circleBound() >= 0;
    int half = Math.max(extent.width(), extent.height()) <= 1 << Byte.SIZE ? Byte.SIZE : Short.SIZE;
    shiftY = isCircle ? half : bitsFor(extent.width());
    shiftZ = isCircle ? Math.min(2 * half, 31) : shiftY + bitsFor(extent.height());
    position = shiftZ + bitsFor(extent.depth()) <= Short.SIZE ? Element.USHORT : Element.UINT;
  }

  void run() {
    boolean counts = selection.type().isInteger();
    long keyBytes = (long) stride * (counts ? Integer.BYTES : PAIR_BYTES);
    long binBytes = counts ? 0 : 2L * samples * Integer.BYTES;
    long perTile = keyBytes + binBytes + stride * (position.bytes() + 1L);
    long batches = (tiles.voxels() - 1) / Math.max(1, workspace.scratchAllowance() / perTile) + 1;
    long perBatch = (tiles.voxels() - 1) / batches + 1;
    cl_mem keys = workspace.allocate(perBatch * keyBytes);
    cl_mem binEnds = counts ? null : workspace.allocate(perBatch * binBytes);
    cl_mem sorted = workspace.allocate(perBatch * stride * position.bytes());
    cl_mem map = workspace.allocate(perBatch * stride);
    for (long first = 0; first < tiles.voxels(); first += perBatch) {
      int count = (int) Math.min(perBatch, tiles.voxels() - first);
      Slots<Slot> packed = packedTiles((int) first);
      if (counts) {
        sortByCounting(count, packed, keys, sorted, map);
      } else {
        sortBySamples(count, packed, keys, binEnds, sorted, map);
      }
      select(count, packed, sorted, map);
    }
  }

  private void sortByCounting(
      int count, Slots<Slot> packed, cl_mem keys, cl_mem sorted, cl_mem map) {
    int group = workspace.limits().group(Tuning.countGroup(entries));
    int gathered = Tuning.gathered(entries, position);
    workspace.launch(
        100.0 * entries * count,
        () -> {
          Program program =
              program(group, "tile_bins.cl", "tile_count.cl")
                  .define("GATHERED", gathered)
                  .define(
                      "BINS", Tuning.countBins(in.element(), gathered * position.bytes(), group));
          return new Launch(program, "count_tiles", Region.ofSize(count, 1, 1))
              .with("in", in)
              .with("outLayout", out.layout())
              .with("packedTiles", packed)
              .with("keys", keys)
              .with("sorted", sorted)
              .with("buckets", map);
        });
  }

  private void sortBySamples(
      int count, Slots<Slot> packed, cl_mem pairs, cl_mem binEnds, cl_mem sorted, cl_mem map) {
    int group = workspace.limits().group(Tuning.sortGroup(samples));
    Supplier<Program> program =
        () ->
            program(group, "tile_bins.cl", "tile_sort.cl")
                .define("SAMPLES", samples)
                .define("BINS", 2L * samples);
    workspace.launch(
        200.0 * entries * count,
        () ->
            new Launch(program.get(), "bin_tiles", Region.ofSize(count, 1, 1))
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
            new Launch(program.get(), "rank_tiles", ranking)
                .with("packedTiles", packed)
                .with("pairs", pairs)
                .with("binEnds", binEnds)
                .with("sorted", sorted)
                .with("buckets", map));
  }

  private Program program(int group, String... files) {
    String[] all =
        Stream.concat(Stream.of("select_rules.cl", "sorted_tile.cl"), Stream.of(files))
            .toArray(String[]::new);
    return SelectRules.define(new Program(group, in, out, all), selection)
        .define("BUCKETS", (long) Tuning.countWords(entries) * countsPerWord())
        .define("POSITION", position)
        .nameSlots(Slot.class);
  }

  private void select(int count, Slots<Slot> packed, cl_mem sorted, cl_mem map) {
    double perStep = 200 + 20 * columns.estimate() + 5.0 * bucketSize();
    int run = Math.min(tile.height(), Tuning.slideRun(columns, perStep));
    int items = tile.width() * WorkGroups.ceilDiv(tile.height(), run) * tile.depth();
    int group = DeviceLimits.SMALLEST_GROUP;
    boolean isNarrow = isCircle && Math.max(extent.width(), extent.height()) <= NARROW_SIDE;
    workspace.launch(
        (perStep + 8.0 * window.count() / run) * tile.voxels() * count,
        () ->
            new Launch(
                    program(group, "tile_select.cl")
                        .define("IS_CIRCLE", isCircle)
                        .define("IS_NARROW", isNarrow)
                        .define("PER_WORD", countsPerWord()),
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

  /** As many as leave each count the bits for a whole bucket. */
  private int countsPerWord() {
    return bucketSize(4) < 1 << Byte.SIZE ? 4 : bucketSize(2) < 1 << Short.SIZE ? 2 : 1;
  }

  private int bucketSize() {
    return bucketSize(countsPerWord());
  }

  private int bucketSize(int perWord) {
    return WorkGroups.ceilDiv(entries, Tuning.countWords(entries) * perWord * WALK_STEP)
        * WALK_STEP;
  }

  /** What tiles_of reads. */
  private Slots<Slot> packedTiles(int first) {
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
