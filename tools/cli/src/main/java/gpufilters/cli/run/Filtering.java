package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.cli.image.Block;
import gpufilters.cli.image.Box;
import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Producer;
import gpufilters.device.Dispatcher;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.image.Axis;
import gpufilters.image.Sink;
import gpufilters.image.Unit;
import gpufilters.options.Keys;
import gpufilters.options.Lowered;
import gpufilters.options.Recipe;
import ij.measure.Calibration;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The filtered image of a file, computed box by box as a writer asks for it. */
public final class Filtering implements Producer {
  /** A TIFF header keeps room for about a thousand characters more than it first holds. */
  private static final int MAX_ENGINE_NAMES = 500;

  private final ImageInfo input;
  private final String device;
  private final Monitor monitor;
  private final Dimension depth;
  private final Volumes source;
  private final Lowered lowered;
  private final Set<String> engines = new ConcurrentSkipListSet<>();
  private final AtomicLong pixelsDone = new AtomicLong();

  /** The monitor hears the finished share of the whole image. */
  public Filtering(ImageFile file, Recipe recipe, String device, Monitor monitor) {
    this.device = device;
    this.monitor = monitor;
    input = file.info();
    boolean toFloat = recipe.selfContained().convertsToFloat();
    int slices = input.size(Dimension.Z);
    int frames = input.size(Dimension.T);
    boolean alongTime = recipe.layout(input.size(Dimension.C), slices, frames).alongTime();
    depth = alongTime || (!recipe.is3D() && frames > slices) ? Dimension.T : Dimension.Z;
    source = new Volumes(file, depth, toFloat ? values() : new float[0]);
    lowered = recipe.lower(source.bounds(), source.type(), input.rgb(), voxelSize(recipe));
    if (lowered.subtractsLevels()
        && (input.signed() || input.calibration().getCValue(0.0) == Short.MIN_VALUE)) {
      throw new FilterException(
          "The image is signed 16-bit, on which --subtract needs 32-bit pixels. Add --output 32-bit.");
    }
    if (recipe.is3D() && input.size(depth) == 1) {
      monitor.notice(
          "A 3D filter is running on a single plane: each file is filtered on its own, not as a"
              + " slice of its folder.");
    }
  }

  /** As in ImageJ, 32-bit pixels hold calibrated values. None where those are the levels. */
  private float[] values() {
    Calibration calibration = input.calibration();
    if (!input.signed() && !calibration.calibrated()) {
      return new float[0];
    }
    float[] values = new float[input.type().maxLevel() + 1];
    for (int level = 0; level < values.length; level++) {
      values[level] =
          calibration.calibrated()
              ? (float) calibration.getCValue((double) level)
              : level + Short.MIN_VALUE;
    }
    return values;
  }

  /** 0 on an axis that is not calibrated. */
  private double[] voxelSize(Recipe recipe) {
    Calibration calibration = input.calibration();
    boolean scaled = calibration.scaled();
    String zUnit =
        recipe.is3D() && depth == Dimension.Z ? calibration.getZUnit() : calibration.getXUnit();
    long units =
        Stream.of(calibration.getXUnit(), calibration.getYUnit(), zUnit)
            .map(Unit::forImageJ)
            .distinct()
            .count();
    if (units > 1 && recipe.selfContained().has(Keys.SCALED)) {
      throw new FilterException("scaled needs one unit on all axes. Give the sizes in pixels.");
    }
    return new double[] {
      scaled ? calibration.pixelWidth : 0,
      scaled ? calibration.pixelHeight : 0,
      depth == Dimension.T ? calibration.frameInterval : scaled ? calibration.pixelDepth : 0
    };
  }

  public ImageInfo result() {
    boolean keepsRange = source.type() == input.type() && lowered.keepsRange();
    return input.filtered(lowered.operation().resultType(), keepsRange);
  }

  /** The engines that have run so far. */
  public Set<String> engines() {
    return engines;
  }

  public String infoLine(Collection<String> engineNames) {
    String names = String.join(", ", engineNames);
    return lowered.infoLine(names.substring(0, Math.min(names.length(), MAX_ENGINE_NAMES)));
  }

  @Override
  public void produce(Box box, Consumer<Block> target) {
    Sink sink =
        (volume, region, pixels) -> target.accept(new Block(source.box(volume, region), pixels));
    new Grid(box, source.oneVolume())
        .forEach(
            1,
            volume -> {
              Box part = volume.intersect(box);
              Job job = new Job(lowered.operation(), source, sink, new PartMonitor(part.pixels()));
              engines.add(
                  Dispatcher.run(job.within(source.volume(part), source.region(part)), device));
            });
  }

  @Override
  public int halo(Dimension axis) {
    Axis inVolume = axis == Dimension.X ? Axis.X : axis == Dimension.Y ? Axis.Y : Axis.Z;
    return lowered.operation().halo().on(inVolume);
  }

  @Override
  public Dimension depthAxis() {
    return depth;
  }

  private final class PartMonitor implements Monitor {
    private final long pixels;
    private final AtomicLong reported = new AtomicLong();

    PartMonitor(long pixels) {
      this.pixels = pixels;
    }

    @Override
    public void progress(double fraction) {
      long done = Math.round(fraction * pixels);
      long gain = Math.max(0, done - reported.getAndAccumulate(done, Math::max));
      monitor.progress(pixelsDone.addAndGet(gain) / (double) input.bounds().pixels());
    }

    @Override
    public void notice(String message) {
      monitor.notice(message);
    }
  }
}
