package gpufilters.engine.host;

import gpufilters.Border;
import gpufilters.Shape;
import gpufilters.engine.Job;
import gpufilters.graph.Blur;
import gpufilters.graph.Correlation;
import gpufilters.graph.Eigenvalue;
import gpufilters.graph.Formula;
import gpufilters.graph.GaussianLine;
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
import gpufilters.image.Shelf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.DoubleConsumer;

/**
 * The steps that filter one tile. They are listed before any runs, so the memory they need is known
 * and each block lives only from its first step to its last.
 */
final class HostProgram implements Kernels<HostBlock> {
  private static final int BLUR_SLAB_VOXELS = 1 << 19;
  private static final int MOST_BLUR_SLABS = 16;

  private final Job job;
  private final List<HostStep> steps = new ArrayList<>();

  /** For a node of several steps, its input if an early one is the last to read that. */
  private final Map<HostBlock, HostStep> readEarly = new HashMap<>();

  HostProgram(Job job, Region tile) {
    this.job = job;
    add(new BandTransfer(job.scheduler.run(this, tile), job::write));
  }

  /** The blocks alive at once and one thread's scratch, or Long.MAX_VALUE if no array would do. */
  long peakBytes() {
    Set<HostBlock> alive = new HashSet<>();
    long peak = 0;
    for (HostStep step : steps) {
      alive.add(step.output);
      if (step.scratchBytes() == Long.MAX_VALUE || !step.output.fitsInArray()) {
        return Long.MAX_VALUE;
      }
      peak = Math.max(peak, step.scratchBytes() + alive.stream().mapToLong(HostBlock::bytes).sum());
      step.lastReads.forEach(alive::remove);
    }
    return peak;
  }

  boolean transforms() {
    return steps.stream().anyMatch(FourierSum.class::isInstance);
  }

  void run(DoubleConsumer progress) {
    double total = steps.stream().mapToDouble(HostStep::work).sum();
    DoubleAdder done = new DoubleAdder();
    Shelf shelf = Shelf.borrow(Shelf.Use.BLOCKS);
    for (HostStep step : steps) {
      step.output.allocate(shelf);
      step.run(
          job,
          work -> {
            done.add(work);
            progress.accept(Math.min(1, done.sum() / total));
          });
      step.lastReads.forEach(block -> block.release(shelf));
    }
    steps.get(steps.size() - 1).output.release(shelf);
    shelf.giveBack();
  }

  private HostBlock add(HostStep step) {
    readEarly.clear();
    steps.add(step);
    return step.output;
  }

  @Override
  public HostBlock read(Input input, Region target) {
    return add(new BandTransfer(allocate(input.type(), target), band -> job.read(input, band)));
  }

  @Override
  public void free(HostBlock block) {
    readEarly.getOrDefault(block, steps.get(steps.size() - 1)).lastReads.add(block);
  }

  @Override
  public HostBlock blur(HostBlock input, Blur blur, Region target) {
    List<GaussianLine> passes = blur.passes();

    HostBlock output = new HostBlock(input.type, target);
    if (passes.size() == 1) {
      return addPass(input, blur, passes.get(0), output, target);
    }
    Region reach = blur.outside().reach(target, blur.halo());
    if (BlurAcrossRows.suitsBothPasses(blur, target)) {
      HostBlock rows = floats(target.with(Axis.Y, reach));
      BlurAlongRows alongX = new BlurAlongRows(input, blur, passes.get(0), rows, rows.region);
      return add(new BlurAcrossRows(alongX, blur, output));
    }
    // The floats between x and y would be a volume's largest block, so planes go a few at a time.
    int planes =
        (int)
            Math.max(
                (target.depth() - 1) / MOST_BLUR_SLABS + 1,
                BLUR_SLAB_VOXELS / ((long) target.width() * reach.height()));
    for (int z = target.z(); z < target.end(Axis.Z); z += planes) {
      Region slab = target.with(Axis.Z, z, Math.min(planes, target.end(Axis.Z) - z));
      HostBlock between = floats(slab.with(Axis.Y, reach));
      addPass(input, blur, passes.get(0), between, between.region);
      addPass(between, blur, passes.get(1), output, slab);
      free(between);
      readEarly.put(input, steps.get(steps.size() - 2));
    }
    return output;
  }

  private HostBlock addPass(
      HostBlock input, Blur blur, GaussianLine line, HostBlock output, Region target) {
    return add(
        line.axis() == Axis.X
            ? new BlurAlongRows(input, blur, line, output, target)
            : new BlurAcrossRows(input, blur, line, output, target));
  }

  @Override
  public HostBlock reduce(HostBlock input, Reduction reduction, Region target) {
    HostBlock output = new HostBlock(reduction.type(), target);
    return add(
        reduction.window().shape() == Shape.SQUARE
            ? new SquareReduction(input, reduction, output)
            : new RoundReduction(input, reduction, output));
  }

  @Override
  public HostBlock select(HostBlock input, Selection selection, Region target) {
    HostBlock output = new HostBlock(input.type, target);
    boolean clips = selection.outside().border() == Border.IGNORE;
    Region whole = clips ? withWholeWindows(target, selection) : target;
    if (whole.voxels() == 0 || !NetworkSelection.suits(selection.window(), whole)) {
      return add(new SlidingSelection(input, selection, output, target));
    }
    for (Region rim : target.without(whole)) {
      add(new SlidingSelection(input, selection, output, rim));
    }
    return add(new NetworkSelection(input, selection, output, whole));
  }

  /** The part of the target, perhaps empty, whose windows lie inside the image. */
  private static Region withWholeWindows(Region target, Selection selection) {
    Region part = target;
    for (Axis axis : Axis.SPACE) {
      int radius = selection.window().radius(axis);
      int start = Math.max(target.start(axis), radius);
      int end = Math.min(target.end(axis), selection.outside().image().end(axis) - radius);
      part = part.with(axis, start, Math.max(0, end - start));
    }
    return part;
  }

  @Override
  public HostBlock correlate(HostBlock input, Correlation correlation, Region target) {
    HostBlock output = allocate(correlation.type(), target);
    return add(
        FourierSum.suits(correlation)
            ? new FourierSum(input, correlation, output)
            : new MaskSum(input, correlation, output));
  }

  @Override
  public HostBlock sumInOrder(HostBlock input, OrderedSum sum, Region target) {
    return add(new OrderedRows(input, sum, allocate(input.type, target)));
  }

  @Override
  public HostBlock roll(HostBlock input, RollingBall ball, Region target) {
    Region grid =
        target
            .with(Axis.X, 0, ball.lastSample(Axis.X) + 1)
            .with(Axis.Y, 0, ball.lastSample(Axis.Y) + 1);
    HostBlock samples =
        add(new BallShrink(input, ball, floats(grid.intersect(ball.samples(target, 2)))));
    for (int reaches = 1; reaches >= 0; reaches--) {
      HostBlock touched = add(new BallTouch(samples, ball, floats(ball.samples(target, reaches))));
      free(samples);
      samples = touched;
    }
    HostBlock output = add(new BallEnlarge(input, samples, ball, allocate(input.type, target)));
    free(samples);
    return output;
  }

  @Override
  public HostBlock findEdges(HostBlock input, Sobel sobel, Region target) {
    return add(new SobelRows(input, sobel.outside(), allocate(input.type, target)));
  }

  @Override
  public HostBlock weigh(HostBlock input, Taps taps, Region target) {
    return add(new TapSum(input, taps, floats(target)));
  }

  @Override
  public HostBlock eigenvalue(List<HostBlock> elements, Eigenvalue.Which which, Region target) {
    return add(new CubicRoots(elements, which, floats(target)));
  }

  @Override
  public HostBlock brightness(HostBlock colours, Region target) {
    return add(new ColourRows(colours, null, allocate(colours.type, target)));
  }

  @Override
  public HostBlock relight(HostBlock colours, HostBlock brightness, Region target) {
    return add(new ColourRows(colours, brightness, allocate(colours.type, target)));
  }

  private static HostBlock floats(Region region) {
    return new HostBlock(PixelType.FLOAT32, region);
  }

  @Override
  public HostBlock combine(
      HostBlock first, HostBlock second, Formula formula, PixelType type, Region target) {
    return add(new Combination(first, second, formula, new HostBlock(type, target)));
  }

  @Override
  public HostBlock project(
      HostBlock planes, HostBlock totals, Projection projection, Region target) {
    return add(new RunningTotals(planes, totals, projection, new HostBlock(totals.type, target)));
  }

  @Override
  public HostBlock allocate(PixelType type, Region region) {
    return new HostBlock(type, region);
  }

  @Override
  public void paste(HostBlock from, Region fromRegion, HostBlock to, Region toRegion) {
    add(new Copy(from, fromRegion, to, toRegion));
  }
}
