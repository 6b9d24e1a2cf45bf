package gpufilters.engine.opencl;

import gpufilters.Border;
import gpufilters.Shape;
import gpufilters.graph.Footprint;
import gpufilters.graph.Selection;
import gpufilters.image.Axis;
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
    return selection.outside().border() == Border.IGNORE
        || (!selection.type().isInteger() && selection.window().shape() != Shape.ELLIPSOID);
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
    workspace.launch(
        (20 + 10.0 * window.count()) * out.region().voxels(),
        () -> {
          Patch patch = Tuning.selectingPatch(window, canMiss(selection));
          int rank = (int) selection.rank(window.count());
          int group = workspace.limits().group(Tuning.PATCH_GROUP);
          Program program =
              new Program(group, in, out, "select_rules.cl", "patch.cl", "select_patch.cl")
                  .generate(window + " " + rank, () -> patch.selectingCode(rank));
          Columns columns = new Columns(window, Axis.Y);
          return new Launch(
                  define(patch.define(program), selection),
                  "select_patch",
                  patch.grid(out.region(), group))
              .between(in, out)
              .with("columns", columns.table())
              .with("columnCount", columns.count())
              .with("ranks", ranks(selection));
        });
  }
}
