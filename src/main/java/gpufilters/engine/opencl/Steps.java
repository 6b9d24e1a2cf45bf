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
final class Steps implements Kernels<DeviceBlock> {
  private static final int POINTWISE_WORK = 20;

  private final Workspace workspace;
  private final Region image;

  Steps(Workspace workspace, Region image) {
    this.workspace = workspace;
    this.image = image;
  }

  @Override
  public DeviceBlock blur(DeviceBlock input, Blur blur, Region target) {
    if (blur.passes().isEmpty()) {
      return copy(input, allocate(blur.resultType(), target));
    }
    return new GaussianLauncher(workspace, blur).run(input, target);
  }

  @Override
  public DeviceBlock reduce(DeviceBlock input, Reduction reduction, Region target) {
    return new ReduceLauncher(workspace, reduction).run(input, target);
  }

  @Override
  public DeviceBlock select(DeviceBlock input, Selection selection, Region target) {
    DeviceBlock in = input.bordered(selection.outside().border(), selection.outside().value());
    DeviceBlock out = allocate(selection.resultType(), target);
    if (Tuning.selectsByNetwork(selection.window(), image)) {
      SelectRules.launchNetwork(workspace, selection, in, out);
    } else {
      new SortedTileLauncher(workspace, selection, in, out).run();
    }
    return out;
  }

  @Override
  public DeviceBlock correlate(DeviceBlock input, Correlation correlation, Region target) {
    DeviceBlock in = input.bordered(correlation.outside().border(), correlation.outside().value());
    DeviceBlock out = allocate(correlation.resultType(), target);
    new CorrelateLauncher(workspace, correlation).run(in, out);
    return out;
  }

  @Override
  public DeviceBlock toFloat(DeviceBlock input, Region target) {
    return copy(input, allocate(PixelType.FLOAT32, target));
  }

  @Override
  public DeviceBlock subtract(DeviceBlock minuend, DeviceBlock subtrahend, Region target) {
    DeviceBlock out = workspace.allocate(minuend.element(), target, image);
    return pointwise("subtract", minuend, out, launch -> launch.with("other", subtrahend));
  }

  @Override
  public DeviceBlock sharpen(
      DeviceBlock original, DeviceBlock blurred, float weight, PixelType result, Region target) {
    DeviceBlock out = allocate(result, target);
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
  public DeviceBlock allocate(PixelType type, Region region) {
    return workspace.allocate(Element.of(type), region, image);
  }

  @Override
  public void paste(DeviceBlock from, Region fromRegion, DeviceBlock to, Region toRegion) {
    DeviceBlock moved =
        from.movedBy(
            toRegion.x() - fromRegion.x(),
            toRegion.y() - fromRegion.y(),
            toRegion.z() - fromRegion.z());
    copy(moved, to.part(toRegion));
  }

  private DeviceBlock copy(DeviceBlock in, DeviceBlock out) {
    return pointwise("copy", in, out, UnaryOperator.identity());
  }

  private DeviceBlock pointwise(
      String kernel, DeviceBlock in, DeviceBlock out, UnaryOperator<Launch> arguments) {
    int group = workspace.limits().group(Tuning.SHEET_GROUP);
    workspace.launch(
        (double) POINTWISE_WORK * out.region().voxels(),
        () ->
            arguments.apply(
                Launch.inSheets(new Program(group, in, out, "pointwise.cl"), kernel, in, out)));
    return out;
  }
}
