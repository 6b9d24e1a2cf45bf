package gpufilters.engine.opencl;

import gpufilters.engine.Job;
import gpufilters.graph.Blur;
import gpufilters.graph.Correlation;
import gpufilters.graph.Formula;
import gpufilters.graph.Input;
import gpufilters.graph.Kernels;
import gpufilters.graph.Projection;
import gpufilters.graph.Reduction;
import gpufilters.graph.Selection;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Hands each step of a graph to the kernel that suits it. */
final class Steps implements Kernels<DeviceBlock> {
  private static final int POINTWISE_WORK = 20;

  private final Workspace workspace;
  private final Region image;
  private final BiConsumer<Input, DeviceBlock> fill;

  private Steps(Workspace workspace, Region image, BiConsumer<Input, DeviceBlock> fill) {
    this.workspace = workspace;
    this.image = image;
    this.fill = fill;
  }

  /** Computes a tile, and has each block of the graph's input filled. */
  static DeviceBlock run(
      Workspace workspace, Job job, Region tile, BiConsumer<Input, DeviceBlock> fill) {
    return job.scheduler.run(new Steps(workspace, job.scheduler.volume(), fill), tile);
  }

  @Override
  public DeviceBlock read(Input input, Region target) {
    DeviceBlock block = allocate(input.type(), target);
    fill.accept(input, block);
    return block;
  }

  @Override
  public void free(DeviceBlock block) {
    workspace.free(block);
  }

  @Override
  public DeviceBlock blur(DeviceBlock input, Blur blur, Region target) {

    return new GaussianLauncher(workspace, blur).run(input, target);
  }

  @Override
  public DeviceBlock reduce(DeviceBlock input, Reduction reduction, Region target) {
    return new ReduceLauncher(workspace, reduction).run(input, target);
  }

  @Override
  public DeviceBlock select(DeviceBlock input, Selection selection, Region target) {
    DeviceBlock in = input.bordered(selection.outside().border(), selection.outside().value());
    DeviceBlock out = allocate(selection.type(), target);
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
    DeviceBlock out = allocate(correlation.type(), target);
    new CorrelateLauncher(workspace, correlation).run(in, out);
    return out;
  }

  @Override
  public DeviceBlock combine(
      DeviceBlock first, DeviceBlock second, Formula formula, PixelType type, Region target) {
    DeviceBlock out = allocate(type, target);
    launch(
        out,
        () -> {
          List<Float> constants = new ArrayList<>();
          Program program =
              program(first, out, "combine.cl")
                  .define("OTHER", second.element())
                  .symbol("FORMULA(first, second)", source(formula, constants));
          int[] words = new int[constants.size() + 1];
          Arrays.setAll(words, i -> i == 0 ? 0 : Float.floatToRawIntBits(constants.get(i - 1)));
          return Launch.inSheets(program, "combine", first, out)
              .with("other", second)
              .with("constants", new Table(words));
        });
    return out;
  }

  /** Constants stay out of the source, so that a new value needs no new program. */
  private static String source(Formula formula, List<Float> constants) {
    List<String> operands = new ArrayList<>();
    if (formula.left != null) {
      operands.add(source(formula.left, constants));
      operands.add(source(formula.right, constants));
    }
    if (formula.operator == Formula.Operator.CONSTANT
        || formula.operator == Formula.Operator.OVER_OR) {
      constants.add(formula.constant);
      operands.add("constants[" + constants.size() + "]");
    }
    String name = formula.operator.name().toLowerCase(Locale.ROOT);
    return operands.size() < 2
        ? operands.stream().findAny().orElse(name)
        : name + "(" + String.join(", ", operands) + ")";
  }

  @Override
  public DeviceBlock project(
      DeviceBlock planes, DeviceBlock totals, Projection projection, Region target) {
    DeviceBlock out = allocate(PixelType.FLOAT32, target);
    workspace.launch(
        (double) POINTWISE_WORK * projection.planes * target.voxels(),
        () -> {
          Program program =
              program(planes, out, "project.cl")
                  .symbol("METHOD", "PROJECT_" + projection.method.name())
                  .define("WIDE", projection.isWide());
          return new Launch(program, "project", WorkGroups.sheets(target.plane(0), program.group()))
              .between(planes, out)
              .with("totals", totals)
              .with("firstPlane", projection.firstPlane)
              .with("planes", projection.planes);
        });
    return out;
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
    DeviceBlock out = to.part(toRegion);
    launch(out, () -> Launch.inSheets(program(moved, out, "copy.cl"), "copy", moved, out));
  }

  private Program program(DeviceBlock in, DeviceBlock out, String file) {
    return new Program(workspace.limits().group(Tuning.SHEET_GROUP), in, out, file);
  }

  private void launch(DeviceBlock out, Supplier<Launch> launch) {
    workspace.launch((double) POINTWISE_WORK * out.region().voxels(), launch);
  }
}
