package gpufilters.engine.opencl;

import gpufilters.engine.Job;
import gpufilters.graph.Blur;
import gpufilters.graph.Correlation;
import gpufilters.graph.Eigenvalue;
import gpufilters.graph.Formula;
import gpufilters.graph.Input;
import gpufilters.graph.Kernels;
import gpufilters.graph.OrderedSum;
import gpufilters.graph.Projection;
import gpufilters.graph.Reduction;
import gpufilters.graph.RollingBall;
import gpufilters.graph.Selection;
import gpufilters.graph.Sobel;
import gpufilters.graph.Taps;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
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
    return new ReduceLauncher(workspace, reduction, input.element()).run(input, target);
  }

  @Override
  public DeviceBlock select(DeviceBlock input, Selection selection, Region target) {
    DeviceBlock in = input.bordered(selection.outside());
    DeviceBlock out = allocate(selection.type(), target);
    if (Tuning.selectsByNetwork(selection.window(), in.element(), image, workspace.limits())) {
      SelectRules.launchNetwork(workspace, selection, in, out);
    } else {
      new SortedTileLauncher(workspace, selection, in, out).run();
    }
    return out;
  }

  @Override
  public DeviceBlock correlate(DeviceBlock input, Correlation correlation, Region target) {
    DeviceBlock in = input.bordered(correlation.outside());
    DeviceBlock out = allocate(correlation.type(), target);
    if (TransformLauncher.suits(correlation)) {
      new TransformLauncher(workspace, correlation, in, out).run();
    } else {
      new CorrelateLauncher(workspace, correlation).run(in, out);
    }
    return out;
  }

  @Override
  public DeviceBlock sumInOrder(DeviceBlock in, OrderedSum sum, Region target) {
    DeviceBlock out = allocate(sum.type(), target);
    long scale = sum.isWide ? Double.doubleToLongBits(sum.scale) : Element.FLOAT.bits(sum.scale);
    workspace.launch(
        (POINTWISE_WORK + (sum.isWide ? 100.0 : 8.0) * sum.mask.count()) * target.voxels(),
        () -> {
          Program program =
              program(in, out, "wide.cl", "ordered_sum.cl")
                  .define("WIDE", sum.isWide)
                  .define("HAS_DOUBLES", workspace.limits().hasDoubles());
          return Launch.inSheets(program, "sum_in_order", in, out)
              .with("weights", Table.of(sum.mask.weights()))
              .with("size", sum.mask.size(Axis.X), sum.mask.size(Axis.Y), 1)
              .with("scale", scale)
              .with("rounding", sum.rounding);
        });
    return out;
  }

  @Override
  public DeviceBlock roll(DeviceBlock input, RollingBall ball, Region target) {
    return new BallLauncher(workspace, ball).run(input, target);
  }

  @Override
  public DeviceBlock findEdges(DeviceBlock input, Sobel sobel, Region target) {
    DeviceBlock in = input.bordered(sobel.outside());
    DeviceBlock out = allocate(sobel.type(), target);
    launch(
        out, () -> Launch.inSheets(program(in, out, "rounding.cl", "sobel.cl"), "sobel", in, out));
    return out;
  }

  @Override
  public DeviceBlock weigh(DeviceBlock input, Taps taps, Region target) {
    DeviceBlock in = input.bordered(taps.outside());
    DeviceBlock out = allocate(taps.type(), target);
    workspace.launch(
        (POINTWISE_WORK + 8.0 * taps.reach) * target.voxels(),
        () ->
            Launch.inSheets(program(in, out, "taps.cl"), "weigh", in, out)
                .with("axis", taps.axis.ordinal())
                .with("order", taps.order)
                .with("reach", taps.reach)
                .with("weights", Table.of(taps.weights())));
    return out;
  }

  @Override
  public DeviceBlock eigenvalue(List<DeviceBlock> elements, Eigenvalue.Which which, Region target) {
    DeviceBlock out = allocate(PixelType.FLOAT32, target);
    DeviceBlock xx = elements.get(0);
    workspace.launch(
        20.0 * POINTWISE_WORK * target.voxels(),
        () ->
            Launch.inSheets(program(xx, out, "eigenvalue.cl"), "eigenvalue", xx, out)
                .with("xy", elements.get(1))
                .with("xz", elements.get(2))
                .with("yy", elements.get(3))
                .with("yz", elements.get(4))
                .with("zz", elements.get(5))
                .with("larger", which.ordinal()));
    return out;
  }

  @Override
  public DeviceBlock brightness(DeviceBlock colours, Region target) {
    DeviceBlock out = allocate(PixelType.UINT8, target);
    launch(out, () -> inColour("brightness", colours, out));
    return out;
  }

  @Override
  public DeviceBlock relight(DeviceBlock colours, DeviceBlock brightness, Region target) {
    DeviceBlock out = allocate(PixelType.UINT8, target);
    launch(out, () -> inColour("relight", colours, out).with("light", brightness));
    return out;
  }

  private Launch inColour(String kernel, DeviceBlock in, DeviceBlock out) {
    return Launch.inSheets(program(in, out, "rounding.cl", "colour.cl"), kernel, in, out);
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
              program(first, out, "rounding.cl", "combine.cl")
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
    if (formula.operator == Formula.Operator.CONSTANT) {
      constants.add(formula.constant);
      return "constants[" + constants.size() + "]";
    }
    StringJoiner operands = new StringJoiner(", ", "(", ")").setEmptyValue("");
    formula.operands.forEach(operand -> operands.add("(float)" + source(operand, constants)));
    return formula.operator.name().toLowerCase(Locale.ROOT) + operands;
  }

  @Override
  public DeviceBlock project(
      DeviceBlock planes, DeviceBlock totals, Projection projection, Region target) {
    DeviceBlock out = allocate(PixelType.FLOAT32, target);
    workspace.launch(
        (double) POINTWISE_WORK * projection.planes * target.voxels(),
        () -> {
          Program program =
              program(planes, out, "wide.cl", "project.cl")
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

  private Program program(DeviceBlock in, DeviceBlock out, String... files) {
    return new Program(workspace.limits().group(Tuning.SHEET_GROUP), in, out, files);
  }

  private void launch(DeviceBlock out, Supplier<Launch> launch) {
    workspace.launch((double) POINTWISE_WORK * out.region().voxels(), launch);
  }
}
