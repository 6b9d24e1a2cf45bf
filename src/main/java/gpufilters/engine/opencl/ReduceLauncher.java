package gpufilters.engine.opencl;

import gpufilters.Border;
import gpufilters.Shape;
import gpufilters.graph.Footprint;
import gpufilters.graph.Reduction;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.stream.Stream;

/** Launches reduce_patch.cl, reduce_disc.cl and reduce_columns.cl. */
final class ReduceLauncher {
  private static final int TILE_WIDTH = 32;

  private final Workspace workspace;
  private final Reduction reduction;
  private final Footprint window;
  private final Element pixel;
  private final boolean isVariance;
  private final boolean isExactMean;

  /** Whether pixels are added up. */
  private final boolean sums;

  /** How many pixels each element of the current pass's input stands for. */
  private long summed = 1;

  /** The power of two that float sums have been multiplied by, to stay finite. */
  private float prescaled = 1;

  ReduceLauncher(Workspace workspace, Reduction reduction, Element pixel) {
    this.workspace = workspace;
    this.reduction = reduction;
    window = reduction.window();
    this.pixel = pixel;
    isVariance = reduction.kind() == Reduction.Kind.VARIANCE;
    isExactMean = reduction.kind() == Reduction.Kind.EXACT_MEAN;
    sums = isVariance || isExactMean || reduction.kind() == Reduction.Kind.MEAN;
  }

  DeviceBlock run(DeviceBlock input, Region target) {
    if (!isVariance && Tuning.reducesByNetwork(window, input.image(), workspace.limits())) {
      return reducePatches(bordered(input), workspace.allocate(pixel, target, input.image()));
    }
    if (isVariance || window.shape() != Shape.SQUARE) {
      int group = workspace.limits().group(Tuning.discGroup(window, input.image()));
      return Tuning.reducesAsDisc(window, group)
          ? reduceDiscs(bordered(input), target, group)
          : reduceColumns(input, window, Axis.Y, target, false, true);
    }
    int x = window.radius(Axis.X);
    int y = window.radius(Axis.Y);
    int z = window.radius(Axis.Z);
    Region reach = reduction.outside().reach(target, window.halo());
    DeviceBlock totals = input;
    if (z > 0) {
      Region planes = reach.with(Axis.Z, target);
      totals = reduceColumns(totals, Footprint.square(0, 0, z), Axis.Z, planes, false, x + y == 0);
    }
    if (x + y > 0) {
      Region rows = target.with(Axis.X, reach);
      totals = reduceColumns(totals, Footprint.square(0, y, 0), Axis.Y, rows, x > 0, x == 0);
    }
    if (x > 0) {
      Region turned = DeviceBlock.swap(target, Axis.X);
      totals = reduceColumns(totals, Footprint.square(0, x, 0), Axis.X, turned, true, true);
    }
    return totals;
  }

  private DeviceBlock reducePatches(DeviceBlock in, DeviceBlock out) {
    Patch patch = Tuning.reducingPatch(window, workspace.limits());
    float prescale = prescale(window.count());
    workspace.launch(
        (20 + 4.0 * window.count()) * out.region().voxels(),
        () -> {
          int group = workspace.limits().group(Tuning.PATCH_GROUP);
          Program program =
              program(group, in, out, totalFor(window.count()), "patch.cl", "reduce_patch.cl");
          patch.define(program).generate(window.toString(), patch::reducingCode);
          Launch launch = new Launch(program, "reduce_patch", patch.grid(out.region(), group));
          return withWindow(launch, new Columns(window, Axis.Y), Axis.Y)
              .between(in, out)
              .with("prescale", prescale);
        });
    return out;
  }

  private DeviceBlock reduceDiscs(DeviceBlock in, Region target, int group) {
    DeviceBlock out = workspace.allocate(Element.of(reduction.type()), target, in.image());
    Element total = totalFor(window.count());
    int run = Tuning.discRun(total);
    float prescale = prescale(window.count());
    workspace.launch(
        (50 + 4.0 * total.bytes() * (window.span(Axis.X) + window.span(Axis.Y))) * target.voxels(),
        () -> {
          Program program =
              program(group, in, out, total, "reduce_partial.cl", "reduce_disc.cl")
                  .define("RUN", run);
          Region grid = WorkGroups.covering(target, group - 2 * window.radius(Axis.X), run, 1);
          Launch launch = new Launch(program, "reduce_disc", grid);
          return withWindow(launch, new Columns(window, Axis.Y), Axis.Y)
              .between(in, out)
              .with("prescale", prescale);
        });
    return out;
  }

  /**
   * One pass of running totals.
   *
   * @param along the image's axis that the columns run along; for x, the input is transposed
   */
  private DeviceBlock reduceColumns(
      DeviceBlock input,
      Footprint part,
      Axis along,
      Region target,
      boolean transpose,
      boolean last) {
    DeviceBlock in = bordered(input).facing(along);
    summed *= part.count();
    Element total = totalFor(summed);
    DeviceBlock result =
        workspace.allocate(
            last || !sums ? Element.of(reduction.type()) : total, target, input.image());
    DeviceBlock out = result.facing(along);
    Columns columns = new Columns(part, along);
    int reach = columns.radius(Axis.Y);
    int chunk = Tuning.chunk(window, reach, total, workspace.limits());
    int chunkedFrom = Tuning.chunkedFrom(chunk);
    float prescale = prescale(part.count());
    int group = workspace.limits().group(Tuning.COLUMNS_GROUP);
    int chunksDown = group / TILE_WIDTH;
    Program program =
        program(group, in, out, total, "reduce_partial.cl", "reduce_columns.cl")
            .define("CHUNK", chunk)
            .define("TILE_WIDTH", TILE_WIDTH)
            .define("TRANSPOSE", transpose)
            .define("FINISH", last);

    Region outputs = inChunks(out.region(), 0, chunk);
    // Short columns read no chunks, so any buffer can stand in for them.
    DeviceBlock chunks =
        reach < chunkedFrom
            ? new DeviceBlock(in.buffer(), total, in.region(), in.image())
            : workspace.allocate(total, read(out.region(), columns, chunk), in.image());
    if (reach >= chunkedFrom) {
      Region grid = WorkGroups.covering(chunks.region(), TILE_WIDTH, chunksDown, 1);
      workspace.launch(
          10.0 * chunk * chunks.region().voxels(),
          () ->
              new Launch(program, "total_chunks", grid)
                  .between(in, chunks)
                  .with("prescale", prescale));
    }
    Region grid = WorkGroups.covering(outputs, TILE_WIDTH, chunksDown, 1);
    workspace.launch(
        (30 + columns.estimate() * (40 + 20.0 * reach / (chunk * chunk))) * target.voxels(),
        () ->
            withWindow(new Launch(program, "reduce_columns", grid), columns, along)
                .between(in, out)
                .with("chunks", chunks)
                .with("chunkedFrom", chunkedFrom)
                .with("prescale", prescale));
    return transpose ? result.transposed() : result;
  }

  /** The chunks that the windows of a region's own chunks can touch. */
  private static Region read(Region region, Columns columns, int chunk) {
    Region read = inChunks(region, columns.radius(Axis.Y), chunk);
    for (Axis axis : new Axis[] {Axis.X, Axis.Z}) {
      int radius = columns.radius(axis);
      read = read.with(axis, read.start(axis) - radius, read.size(axis) + 2 * radius);
    }
    return read;
  }

  /** The region, grown along y, with y counting the chunks that it touches. */
  private static Region inChunks(Region region, int margin, int chunk) {
    int first = Math.floorDiv(region.y() - margin, chunk);
    return region.with(
        Axis.Y, first, WorkGroups.ceilDiv(region.end(Axis.Y) + margin, chunk) - first);
  }

  private Program program(
      int group, DeviceBlock in, DeviceBlock out, Element total, String... kernel) {
    Stream<String> rules =
        isVariance || isExactMean
            ? Stream.of(
                "reduce_window.cl",
                "wide.cl",
                isVariance ? "variance_rules.cl" : "exact_mean_rules.cl")
            : Stream.of("reduce_window.cl", "reduce_rules.cl");
    return new Program(
            group, in, out, Stream.concat(rules, Stream.of(kernel)).toArray(String[]::new))
        .define("REDUCTION", reduction.kind())
        .define("SHAPE", window.shape())
        .define("TOTAL", total);
  }

  /** The columns of this pass, then the whole window as the pass's blocks see it. */
  private Launch withWindow(Launch launch, Columns columns, Axis along) {
    Region radii =
        Region.ofSize(window.radius(Axis.X), window.radius(Axis.Y), window.radius(Axis.Z));
    radii = DeviceBlock.swap(radii, along);
    return launch
        .with("columns", columns.table())
        .with("columnCount", columns.count())
        .with("radius", radii.width(), radii.height(), radii.depth())
        .with("count", window.count())
        .with("unscale", 1 / prescaled);
  }

  private Element totalFor(long count) {
    if (isVariance) {
      return pixel == Element.FLOAT ? Element.FLOAT4 : Element.ULONG2;
    }
    if (pixel == Element.FLOAT) {
      return isExactMean ? Element.ULONG : pixel;
    }
    return sums && count * pixel.maxLevel() > 0xffffffffL ? Element.ULONG : Element.UINT;
  }

  private float prescale(long count) {
    float factor = sums && pixel == Element.FLOAT ? 0.5f / Long.highestOneBit(count) : 1;
    factor = isExactMean ? 1 / reduction.unit() : factor;
    prescaled *= factor;
    return factor;
  }

  /** Gives outside elements the total of the pixels they stand for, or one that changes nothing. */
  private DeviceBlock bordered(DeviceBlock block) {
    Border border = reduction.outside().border();
    double value = reduction.outside().value();
    if (sums) {
      return block.bordered(border, value * summed * prescaled);
    }
    double neutral = reduction.kind() == Reduction.Kind.MINIMUM ? pixel.maxLevel() : 0;
    if (border == Border.IGNORE) {
      value = pixel == Element.FLOAT ? Double.NaN : neutral;
    }
    return block.bordered(border, value);
  }
}
