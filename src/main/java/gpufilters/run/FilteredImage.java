package gpufilters.run;

import gpufilters.FilterException;
import gpufilters.about.Version;
import gpufilters.device.Dispatcher;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.filters.Recipe;
import gpufilters.graph.Input;
import gpufilters.graph.Node;
import gpufilters.graph.Pointwise;
import gpufilters.graph.Projection;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Image;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.image.Volumes;
import gpufilters.options.Effects;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.options.Step;
import java.util.Set;
import java.util.TreeSet;

/**
 * A recipe bound to an image of any kind. It is an image too, whose pixels are made whenever they
 * are read. A result in memory or in a file is a copy of it.
 */
public final class FilteredImage implements Image {
  private final Recipe recipe;
  private final Options options;
  private final Monitor notices;
  private final Image input;
  private final Effects effects = new Effects();

  /** The axis of each volume's depth, or null if every plane is filtered apart. */
  private final Axis depth;

  private final Node graph;

  /** Null if the result has the input's planes. */
  private final Projection.Method projection;

  /** Makes every check, and reads no pixel. */
  public FilteredImage(Image source, Recipe recipe, Monitor monitor) {
    this.recipe = recipe;
    options = recipe.selfContained();
    notices = Monitor.noticing(monitor::notice);
    input = options.get(Keys.TO_FLOAT) ? CalibratedValues.of(source) : source;
    projection = options.get(Keys.PROJECT);
    depth = options.spansPlanes() || projection != null ? depthAxis(source.bounds()) : null;
    Node start = new Input(input.type(), new Volumes(source.bounds(), depth).target());
    double[] voxelSize = options.has(Keys.SCALED) ? source.voxelSize(depth) : null;
    graph =
        new Step(options, voxelSize, source, recipe.quotientByZero(), effects)
            .addTo(options.get(Keys.TO_FLOAT) ? Pointwise.toFloat(start) : start);
    if (projection != null) {
      effects.addProjection(projection, graph);
    }
    check(source);
  }

  private void check(Image source) {
    String fix = " Add output=32-bit (on the command line: --output 32-bit).";
    if (effects.subtractsLevels() && source.isSigned()) {
      throw new FilterException(
          "The image is signed 16-bit, on which subtract gives 32-bit pixels, as ImageJ's Image"
              + " Calculator does."
              + fix);
    }
    boolean keepsValues = effects.divides() || options.has(Keys.CHANNELS);
    if (keepsValues && graph.type() != input.type() && input.values() != null) {
      throw new FilterException(
          "The image is signed or calibrated, and "
              + (effects.divides() ? "divide" : "channels")
              + " needs its values, not its stored levels."
              + fix);
    }
    if (graph.mixesColours() && depth != null) {
      throw new FilterException(
          "On an RGB image, background works on brightness, which cannot go with project or with a"
              + " step across planes. Add separate, or run background first, on its own.");
    }
    int channels = source.bounds().size(Axis.C);
    if (options.has(Keys.CHANNELS) && options.get(Keys.CHANNELS).highest() > channels) {
      throw new FilterException(
          ("channels names channel " + options.get(Keys.CHANNELS).highest())
              + (", but the image has " + channels + ". Name only those that it has."));
    }
    if (projection != null && isLonePlane()) {
      throw new FilterException(
          "project needs a stack, but the image has one slice and one frame. Leave it out, or"
              + " correct the image's dimensions (in ImageJ: Image > Properties).");
    }
  }

  private Axis depthAxis(Region image) {
    int slices = image.size(Axis.Z);
    int frames = image.size(Axis.T);
    boolean alongTime =
        options.has(Keys.ALONG) ? options.get(Keys.ALONG) == Axis.T : slices == 1 && frames > 1;
    if (alongTime ? frames == 1 && slices > 1 : slices == 1 && frames > 1) {
      throw new FilterException(
          (alongTime
                  ? "along=t, but the image has one frame and " + slices + " slices. Use along=z"
                  : "along=z, but the image has one slice and " + frames + " frames. Use along=t")
              + ", or correct its dimensions (in ImageJ: Image > Properties).");
    }
    return alongTime ? Axis.T : Axis.Z;
  }

  @Override
  public PixelType type() {
    return type(graph);
  }

  /** The type of a copy that ends at this node. */
  public PixelType type(Node end) {
    return projection == null ? end.type() : projection.resultType(end.type());
  }

  @Override
  public Region bounds() {
    return projection == null ? input.bounds() : input.bounds().with(depth, 0, 1);
  }

  @Override
  public void read(Block target) {
    copy(graph, target.bounds(), target, notices);
  }

  /**
   * Makes a box of the result, or of a step on the way to it.
   *
   * @param end {@link #graph}, or the result of one of the {@link Effects#rescalings}
   * @return the name of what did the work; empty if no channel of the box is filtered
   */
  public String copy(Node end, Region box, Sink sink, Monitor monitor) {
    String device = options.given(Keys.DEVICE);
    if (!options.has(Keys.CHANNELS)) {
      return Dispatcher.run(job(end, box, sink, monitor), device);
    }
    Node start = new Input(input.type(), end.bounds());
    Node unchanged = end.type() == start.type() ? start : Pointwise.toFloat(start);
    Set<String> engines = new TreeSet<>();
    for (int first = box.start(Axis.C), next = first; first < box.end(Axis.C); first = next) {
      while (next < box.end(Axis.C) && filters(next) == filters(first)) {
        next++;
      }
      Region run = box.with(Axis.C, first, next - first);
      int before = first - box.start(Axis.C);
      Monitor share =
          monitor.withProgress(
              done -> monitor.progress((before + done * run.size(Axis.C)) / box.size(Axis.C)));
      if (filters(first)) {
        engines.add(Dispatcher.run(job(end, run, sink, share), device));
      } else {
        Dispatcher.run(job(unchanged, run, sink, share), "java");
      }
    }
    return String.join(", ", engines);
  }

  /** The work for a box, were all its channels filtered. */
  public Job job(Node end, Region box, Sink sink, Monitor monitor) {
    Region made = graph.mixesColours() ? SomeColours.completed(box) : box;
    Sink wanted = made.equals(box) ? sink : new SomeColours(box, sink);
    Volumes volumes =
        new Volumes(projection == null ? made : made.with(depth, input.bounds()), depth);
    return new Job(end, input, volumes, wanted, monitor, projection, options.has(Keys.VIRTUAL));
  }

  /** Whether a channel, counted from 0, is filtered. */
  public boolean filters(int channel) {
    return !options.has(Keys.CHANNELS) || options.get(Keys.CHANNELS).hasIndex(channel);
  }

  /** Null if there is none. */
  public Projection.Method projection() {
    return projection;
  }

  /** Whether a channel of the result holds values like the input's own, whatever the filter. */
  public boolean leavesAlone(int channel) {
    return !filters(channel) && projection != Projection.Method.SUM;
  }

  public Node graph() {
    return graph;
  }

  /** What is filtered: the image, or its calibrated values. */
  public Image input() {
    return input;
  }

  /** Z or t where planes are read across or projected, and otherwise null. */
  public Axis depth() {
    return depth;
  }

  /** Whether a 3D filter finds no other planes. */
  public boolean isLonePlane() {
    return depth != null && graph.bounds().depth() == 1;
  }

  public Effects effects() {
    return effects;
  }

  /** The line for the result's Info: command, options, version and device. */
  public String infoLine(String device) {
    return recipe.summary() + effects.notes() + " | GPU Filters " + Version.NUMBER + " | " + device;
  }
}
