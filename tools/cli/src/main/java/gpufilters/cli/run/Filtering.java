package gpufilters.cli.run;

import gpufilters.Border;
import gpufilters.FilterException;
import gpufilters.cli.image.Block;
import gpufilters.cli.image.Box;
import gpufilters.cli.image.ChunkCache;
import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.Extremes;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Producer;
import gpufilters.cli.image.Scale;
import gpufilters.device.Dispatcher;
import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.filter.Halo;
import gpufilters.filter.Outside;
import gpufilters.image.Axis;
import gpufilters.image.Sink;
import gpufilters.options.Lowered;
import gpufilters.options.Recipe;
import gpufilters.tiling.NoRoomException;
import gpufilters.tiling.TileMemory;
import ij.measure.Calibration;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** The filtered image of a file, computed box by box as a writer asks for it. */
public final class Filtering implements Producer {
  /** A TIFF header keeps room for about a thousand characters more than it first holds. */
  private static final int MAX_ENGINE_NAMES = 500;

  /** Any job may end up on this one, and only its tiles lie in the heap. */
  private static final Engine JAVA = Dispatcher.engines("java").get(0);

  private final ImageFile file;
  private final Optional<Path> scratch;
  private final ImageInfo input;
  private final String device;
  private final Monitor monitor;
  private final Dimension depth;
  private final Volumes source;
  private final Lowered lowered;
  private final Optional<Extremes> extremes;
  private final Set<String> engines = new ConcurrentSkipListSet<>();
  private final AtomicLong pixelsDone = new AtomicLong();

  /**
   * The monitor hears the finished share of the whole image.
   *
   * @param scratch a folder in which the input may be unpacked
   */
  public Filtering(
      ImageFile file, Recipe recipe, String device, Monitor monitor, Optional<Path> scratch) {
    this.file = file;
    this.scratch = scratch;
    this.device = device;
    this.monitor = monitor;
    input = file.info();
    boolean toFloat = recipe.selfContained().convertsToFloat();
    int slices = input.size(Dimension.Z);
    int frames = input.size(Dimension.T);
    boolean alongTime = recipe.layout(input.size(Dimension.C), slices, frames).alongTime();
    depth = alongTime || (!recipe.is3D() && frames > slices) ? Dimension.T : Dimension.Z;
    source = new Volumes(file, depth, toFloat ? values() : new float[0]);
    lowered = recipe.lower(source.bounds(), source.type(), input.rgb(), voxelSize());
    // ImageJ's commands rescale a single channel, and leave the ranges of several alone.
    boolean keepsRange =
        source.type() == input.type()
            && lowered.keepsRange()
            && (input.size(Dimension.C) > 1 || lowered.rescalings().isEmpty());
    extremes =
        keepsRange
            ? Optional.empty()
            : Optional.of(new Extremes(input.size(Dimension.C), lowered.operation().resultType()));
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

  /** In the unit of x, and 0 on an axis that is not calibrated. */
  private double[] voxelSize() {
    Calibration calibration = input.calibration();
    double[] sizes = Scale.voxelSize(calibration);
    if (depth == Dimension.T) {
      sizes[2] = calibration.frameInterval;
    }
    return sizes;
  }

  public ImageInfo result() {
    return input.filtered(lowered.operation().resultType(), extremes.isEmpty());
  }

  @Override
  public Optional<Extremes> extremes() {
    return extremes;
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
  public void inBlocks(Grid units, int pixelBytes, boolean held, Consumer<Box> work) {
    Grid usual = units.joined(this, FileLimits.BLOCK_BYTES / pixelBytes);
    new Schedule(this, file, units, held ? pixelBytes : 0, work)
        .run(usual, FileLimits.blocksAtOnce(usual, pixelBytes), scratch);
  }

  @Override
  public void produce(Box box, Consumer<Block> target) {
    Sink sink =
        (volume, region, pixels) -> {
          Block block = new Block(source.box(volume, region), pixels);
          extremes.ifPresent(measured -> measured.add(block));
          target.accept(block);
        };
    new Grid(box, source.oneVolume())
        .forEach(1, volume -> engines.add(run(job(volume.intersect(box), sink))));
  }

  private Job job(Box part, Sink sink) {
    return new Job(lowered.operation(), source, sink, new PartMonitor(part.pixels()))
        .within(source.volume(part), source.region(part));
  }

  private String run(Job job) {
    try {
      return Dispatcher.run(job, device);
    } catch (NoRoomException crowded) {
      // This comes before any work. The engine counts kept chunks and garbage as used.
      ChunkCache.forget(file);
      System.gc();
    }
    try {
      return Dispatcher.run(job, device);
    } catch (NoRoomException e) {
      throw e.engineName().equals(JAVA.name()) ? tooWide((double) TileMemory.least(job, JAVA)) : e;
    }
  }

  /** The engine takes at most half of the heap. */
  static FilterException tooWide(double leastTileBytes) {
    return new FilterException(
        "The filter's window needs a heap of more than "
            + FileLimits.megabytes(2 * leastTileBytes)
            + " on this image. "
            + FileLimits.MORE_HEAP);
  }

  /** Finding out may start OpenCL, which small jobs never need. */
  boolean runsInJava() {
    return Dispatcher.engines(device).get(0).name().equals(JAVA.name());
  }

  long tileBytesWanted(Box block) {
    return TileMemory.wanted(job(block, (volume, region, pixels) -> {}), JAVA);
  }

  long leastTileBytes(Box block) {
    return TileMemory.least(job(block, (volume, region, pixels) -> {}), JAVA);
  }

  Reach reach() {
    Box halo = Box.PIXEL;
    for (Dimension axis : Dimension.values()) {
      halo = halo.withSize(axis, halo(axis));
    }
    Optional<Border> border = lowered.operation().widestBorder().map(Outside::border);
    return new Reach(input.bounds(), halo, border.equals(Optional.of(Border.WRAP)));
  }

  void readFrom(Consumer<Block> copy) {
    source.readFrom(copy);
  }

  void notice(String message) {
    monitor.notice(message);
  }

  @Override
  public int halo(Dimension axis) {
    Halo halo = lowered.operation().halo();
    return switch (axis) {
      case X -> halo.on(Axis.X);
      case Y -> halo.on(Axis.Y);
      default -> axis == depth ? halo.on(Axis.Z) : 0;
    };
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
    public boolean isCancelled() {
      return monitor.isCancelled();
    }

    @Override
    public void notice(String message) {
      monitor.notice(message);
    }
  }
}
