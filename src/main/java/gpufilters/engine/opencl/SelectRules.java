package gpufilters.engine.opencl;

import gpufilters.Border;
import gpufilters.Shape;
import gpufilters.graph.Footprint;
import gpufilters.graph.Selection;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The host's side of select_rules.cl, and the launch of the small windows' select_patch.cl. */
final class SelectRules {
  private SelectRules() {}

  static Program define(Program program, Selection selection) {
    return program
        .define("IS_ELLIPSOID", selection.window().shape() == Shape.ELLIPSOID)
        .define("IS_MEDIAN", selection.isMedian())
        .define("CAN_MISS", canMiss(selection));
  }

  /** Whether a window can lose pixels: ignored ones, or NaN under the 2D rules. */
  private static boolean canMiss(Selection selection) {
    return selection.outside().border() == Border.IGNORE || skipsNan(selection);
  }

  private static boolean skipsNan(Selection selection) {
    return !selection.type().isInteger() && selection.window().shape() != Shape.ELLIPSOID;
  }

  /** The wanted rank for each number of pixels left out. */
  static Table ranks(Selection selection) {
    int count = (int) selection.window().count();
    int cases = canMiss(selection) ? count : 1;
    return new Table(
        "ranks " + count + " " + cases + " " + selection.percentile(),
        () -> IntStream.range(0, cases).map(lost -> (int) selection.rank(count - lost)).toArray());
  }

  static void launchNetwork(
      Workspace workspace, Selection selection, DeviceBlock in, DeviceBlock out) {
    Footprint window = selection.window();
    Region target = out.region();
    int group = workspace.limits().group(Tuning.PATCH_GROUP);
    Patch patch = Tuning.selectingPatch(window, skipsNan(selection), workspace.limits());
    BiFunction<String, Region, Launch> launch =
        (kernel, grid) -> {
          int rank = (int) selection.rank(window.count());
          Program program =
              new Program(group, in, out, "select_rules.cl", "patch.cl", "select_patch.cl")
                  .generate(window + " " + rank, () -> patch.selectingCode(rank));
          Columns columns = new Columns(window, Axis.Y);
          return new Launch(define(patch.define(program), selection), kernel, grid)
              .between(in, out)
              .with("columns", columns.table())
              .with("columnCount", columns.count())
              .with("ranks", ranks(selection));
        };
    workspace.launch(
        (20 + 10.0 * window.count()) * target.voxels(),
        () -> launch.apply("select_patch", patch.grid(target, group)));

    Region core = selection.outside().border() == Border.IGNORE ? core(window, out) : target;
    int rim = (int) (target.voxels() - core.voxels());
    if (rim > 0) {
      workspace.launch(
          100.0 * window.count() * rim,
          () ->
              launch
                  .apply("select_rim", Region.ofSize(WorkGroups.ceilDiv(rim, group), 1, 1))
                  .with(
                      "coreStart",
                      core.x() - target.x(),
                      core.y() - target.y(),
                      core.z() - target.z())
                  .with("coreSize", core.width(), core.height(), core.depth()));
    }
  }

  /** The outputs whose windows lie wholly within the image. */
  private static Region core(Footprint window, DeviceBlock out) {
    Region inner = out.image();
    for (Axis axis : Axis.SPACE) {
      int radius = window.radius(axis);
      inner = inner.with(axis, radius, Math.max(0, inner.size(axis) - 2 * radius));
    }
    return out.region().intersect(inner);
  }
}
