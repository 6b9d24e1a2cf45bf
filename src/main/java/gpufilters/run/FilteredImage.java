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

  /** Makes every check, and reads no pixel. */
  public FilteredImage(Image source, Recipe recipe, Monitor monitor) {
    this.recipe = recipe;
    options = recipe.selfContained();
    notices = Monitor.noticing(monitor::notice);
    input = options.get(Keys.TO_FLOAT) ? CalibratedValues.of(source) : source;
    depth = options.spansPlanes() ? depthAxis(source.bounds()) : null;
    Node start = new Input(input.type(), new Volumes(source.bounds(), depth).target());
    double[] voxelSize = options.has(Keys.SCALED) ? source.voxelSize(depth) : null;
    graph =
        new Step(options, voxelSize, source.isRgb(), effects)
            .addTo(options.get(Keys.TO_FLOAT) ? Pointwise.toFloat(start) : start);
    if (effects.subtractsLevels() && source.isSigned()) {
      throw new FilterException(
          "The image is signed 16-bit, on which subtract gives 32-bit pixels, as ImageJ's Image"
              + " Calculator does. Add output=32-bit (on the command line: --output 32-bit).");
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
    return graph.type();
  }

  @Override
  public Region bounds() {
    return input.bounds();
  }

  @Override
  public void read(Block target) {
    copy(graph, target.bounds(), target, notices);
  }

  /**
   * Makes a box of the result, or of a step on the way to it.
   *
   * @param end {@link #graph}, or the result of one of the {@link Effects#rescalings}
   * @return the name of what did the work
   */
  public String copy(Node end, Region box, Sink sink, Monitor monitor) {
    return Dispatcher.run(job(end, box, sink, monitor), options.given(Keys.DEVICE));
  }

  public Job job(Node end, Region box, Sink sink, Monitor monitor) {
    return new Job(end, input, new Volumes(box, depth), sink, monitor);
  }

  public Node graph() {
    return graph;
  }

  /** What is filtered: the image, or its calibrated values. */
  public Image input() {
    return input;
  }

  /** Z or t for a filter that reads other planes, and otherwise null. */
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
