package gpufilters.engine.opencl;

import gpufilters.Border;
import gpufilters.graph.Blur;
import gpufilters.graph.GaussianLine;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.List;

/** Launches gaussian_tile.cl and gaussian_wide.cl. */
final class GaussianLauncher {
  private final Workspace workspace;
  private final Blur blur;

  GaussianLauncher(Workspace workspace, Blur blur) {
    this.workspace = workspace;
    this.blur = blur;
  }

  DeviceBlock run(DeviceBlock input, Region target) {
    List<GaussianLine> passes = blur.passes();
    GaussianLine first = passes.get(0);
    GaussianLine last = passes.get(passes.size() - 1);
    DeviceBlock out = workspace.allocate(input.element(), target, input.image());
    if (passes.size() == 1) {
      pass(first, input, out);
    } else if (Tuning.fusesGaussian(first) && Tuning.fusesGaussian(last)) {
      blurTile(first, last, input, out);
    } else {
      Region rows = target.with(Axis.Y, blur.outside().reach(target, blur.halo()));
      DeviceBlock between = workspace.allocate(Element.FLOAT, rows, input.image());
      pass(first, input, between);
      pass(last, between, out);
    }
    return out;
  }

  private void pass(GaussianLine line, DeviceBlock in, DeviceBlock out) {
    if (line.shrinks()) {
      blurWide(line, in.facing(line.axis()), out.facing(line.axis()));
    } else {
      blurLine(line, in.facing(line.axis()), out.facing(line.axis()));
    }
  }

  /** The blocks face the line's axis. */
  private void blurLine(GaussianLine line, DeviceBlock in, DeviceBlock out) {
    blurTile(line.axis() == Axis.X ? line : null, line.axis() == Axis.X ? null : line, in, out);
  }

  /** A null line is skipped. */
  private void blurTile(GaussianLine x, GaussianLine y, DeviceBlock input, DeviceBlock out) {
    GaussianLine first = x != null ? x : y;
    GaussianLine last = y != null ? y : x;
    boolean fused = x != null && y != null;
    int taps = Tuning.compiledTaps(Math.max(first.taps(), last.taps()));
    Region tile = Tuning.gaussianTile(x != null, y != null);
    int width = tile.width();
    int height = tile.height();
    // Samples already hold what the border gives.
    DeviceBlock in =
        first.hasTails() || first.shrinks()
            ? input.bordered(Border.ZERO, 0)
            : input.bordered(blur.outside());
    workspace.launch(
        (30.0 + taps * (fused ? 8 : 4)) * out.region().voxels(),
        () -> {
          int group = workspace.limits().group(Tuning.gaussianGroup(fused));
          Program program =
              new Program(group, in, out, "local_tile.cl", "gaussian_tile.cl")
                  .define("BLUR_X", x != null)
                  .define("BLUR_Y", y != null)
                  .define("TAPS", taps)
                  .define("HAS_TAILS", first.hasTails())
                  .define("TILE_WIDTH", width)
                  .define("TILE_HEIGHT", height)
                  .define("RUN", Tuning.GAUSSIAN_RUN)
                  .define("LOADS_LATE", !workspace.limits().hasManyRegisters())
                  .define("SAMPLE", Element.FLOAT)
                  .define("LOAD_WIDTH", width + (x == null ? 0 : 2 * (taps - 1)))
                  .define("LOAD_HEIGHT", height + (y == null ? 0 : 2 * (taps - 1)));
          return new Launch(
                  program, "blur_tile", WorkGroups.covering(out.region(), width, height, 1))
              .between(in, out)
              .with("tableX", table(first))
              .with("tapsX", first.taps())
              .with("tableY", table(last))
              .with("tapsY", last.taps())
              .with("rounding", blur.rounding());
        });
  }

  private void blurWide(GaussianLine line, DeviceBlock in, DeviceBlock out) {
    Axis along = line.axis() == Axis.X ? Axis.X : Axis.Y;
    Region target = out.region();
    int from = line.firstSample(target.start(along));
    int to = line.firstSample(target.end(along) - 1) + 4;
    int readFrom = from - (line.taps() - 1);
    int readTo = to + line.taps() - 1;
    if (line.hasTails()) {
      readFrom = Math.max(readFrom, 0);
      readTo = Math.min(readTo, line.length());
    }
    Region shrunk = out.image().with(along, 0, line.length());
    DeviceBlock samples =
        workspace.allocate(Element.FLOAT, target.with(along, readFrom, readTo - readFrom), shrunk);
    DeviceBlock blurred =
        workspace.allocate(Element.FLOAT, target.with(along, from, to - from), shrunk);
    int factor = line.factor();
    Table shrinking = new Table("shrink " + factor, () -> Table.of(line.shrinkWeights()).words());
    Table enlarging = new Table("enlarge " + factor, () -> Table.of(line.enlargeWeights()).words());
    DeviceBlock source = in.bordered(blur.outside());
    Program program =
        new Program(workspace.limits().group(Tuning.SHEET_GROUP), source, out, "gaussian_wide.cl")
            .symbol("ALONG", along == Axis.X ? "x" : "y");
    workspace.launch(
        30.0 * factor * samples.region().voxels(),
        () ->
            Launch.inSheets(program, "shrink", source, samples)
                .with("factor", factor)
                .with("firstPixel", line.firstPixel(0))
                .with("spline", shrinking));
    blurLine(line, samples, blurred);
    workspace.launch(
        50.0 * target.voxels(),
        () ->
            Launch.inSheets(program, "enlarge", blurred, out)
                .with("factor", factor)
                .with("spline", enlarging)
                .with("rounding", blur.rounding()));
  }

  private static Table table(GaussianLine line) {
    return Table.of(line.weights(), line.tails());
  }
}
