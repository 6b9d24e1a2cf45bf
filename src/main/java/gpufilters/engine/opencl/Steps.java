package gpufilters.engine.opencl;

import gpufilters.filter.Blur;
import gpufilters.filter.Correlation;
import gpufilters.filter.Kernels;
import gpufilters.filter.Reduction;
import gpufilters.filter.Selection;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.function.UnaryOperator;

/** Hands each step of an operation to the kernel that suits it. */
final class Steps implements Kernels<Block> {
  private static final int POINTWISE_WORK = 20;

  private final Workspace workspace;
  private final Region image;

  Steps(Workspace workspace, Region image) {
    this.workspace = workspace;
    this.image = image;
  }

  @Override
  public Block blur(Block input, Blur blur, Region target) {
    if (blur.passes().isEmpty()) {
      return copy(input, allocate(blur.resultType(), target));
    }
    return new GaussianLauncher(workspace, blur).run(input, target);
  }

  @Override
  public Block reduce(Block input, Reduction reduction, Region target) {
    return new ReduceLauncher(workspace, reduction).run(input, target);
  }

  @Override
  public Block select(Block input, Selection selection, Region target) {
    Block in = input.bordered(selection.outside().border(), selection.outside().value());
    Block out = allocate(selection.resultType(), target);
    if (Tuning.selectsByNetwork(selection.window(), image)) {
      SelectRules.launchNetwork(workspace, selection, in, out);
    } else {
      new SortedTileLauncher(workspace, selection, in, out).run();
    }
    return out;
  }

  @Override
  public Block correlate(Block input, Correlation correlation, Region target) {
    Block in = input.bordered(correlation.outside().border(), correlation.outside().value());
    Block out = allocate(correlation.resultType(), target);
    new CorrelateLauncher(workspace, correlation).run(in, out);
    return out;
  }

  @Override
  public Block toFloat(Block input, Region target) {
    return copy(input, allocate(PixelType.FLOAT32, target));
  }

  @Override
  public Block subtract(Block minuend, Block subtrahend, Region target) {
    Block out = workspace.allocate(minuend.element(), target, image);
    return pointwise("subtract", minuend, out, launch -> launch.with("other", subtrahend));
  }

  @Override
  public Block sharpen(
      Block original, Block blurred, float weight, PixelType result, Region target) {
    Block out = allocate(result, target);
    return pointwise(
        "sharpen",
        original,
        out,
        launch ->
            launch
                .with("blurred", blurred)
                .with("weight", weight)
                .with("reciprocal", 1 / (1 - weight)));
  }

  @Override
  public Block allocate(PixelType type, Region region) {
    return workspace.allocate(Element.of(type), region, image);
  }

  @Override
  public void paste(Block from, Region fromRegion, Block to, Region toRegion) {
    Block moved =
        from.movedBy(
            toRegion.x() - fromRegion.x(),
            toRegion.y() - fromRegion.y(),
            toRegion.z() - fromRegion.z());
    copy(moved, to.part(toRegion));
  }

  private Block copy(Block in, Block out) {
    return pointwise("copy", in, out, UnaryOperator.identity());
  }

  private Block pointwise(String kernel, Block in, Block out, UnaryOperator<Launch> arguments) {
    int group = workspace.limits().group(Tuning.SHEET_GROUP);
    workspace.launch(
        (double) POINTWISE_WORK * out.region().voxels(),
        () ->
            arguments.apply(
                Launch.inSheets(new Program(group, in, out, "pointwise.cl"), kernel, in, out)));
    return out;
  }
}
