package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.cli.image.Channel;
import gpufilters.cli.image.Extremes;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import gpufilters.cli.image.Producer;
import gpufilters.device.Dispatcher;
import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.filters.Recipe;
import gpufilters.graph.Scheduler;
import gpufilters.image.Axis;
import gpufilters.image.Cache;
import gpufilters.image.Heap;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.options.Effects;
import gpufilters.options.Keys;
import gpufilters.run.FilteredImage;
import gpufilters.tiling.NoRoomException;
import gpufilters.tiling.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** The filtered image of a file, computed box by box as a writer asks for it. */
public final class Filtering implements Producer {
  /** A TIFF header keeps room for about a thousand characters more than it first holds. */
  private static final int MAX_ENGINE_NAMES = 500;

  /** Any job may end up on this one, and only its tiles lie in the heap. */
  private static final Engine JAVA = Dispatcher.engines("java").get(0);

  private final ImageFile file;
  private final Optional<Path> scratch;

  private final String device;
  private final Monitor monitor;
  private final FilteredImage filtered;
  private final Optional<Extremes> extremes;
  private final Set<String> engines = new ConcurrentSkipListSet<>();
  private final AtomicLong pixelsDone = new AtomicLong();

  /**
   * The monitor hears the finished share of the whole image.
   *
   * @param scratch a folder in which the input may be unpacked
   */
  public Filtering(ImageFile file, Recipe recipe, Monitor monitor, Optional<Path> scratch) {
    this.file = file;
    this.scratch = scratch;
    device = recipe.selfContained().given(Keys.DEVICE);
    this.monitor = monitor;

    filtered = new FilteredImage(file, recipe, monitor);
    Effects effects = filtered.effects();
    // ImageJ's commands rescale a single channel, and leave the ranges of several alone.
    boolean keepsRange =
        filtered.input().type() == file.type()
            && effects.keepsRange()
            && (file.bounds().size(Axis.C) > 1 || effects.rescalings().isEmpty());
    extremes =
        keepsRange
            ? Optional.empty()
            : Optional.of(new Extremes(file.bounds().size(Axis.C), filtered.type()));

    List<Channel> looks = file.info().channels();
    for (int c = 0; c < looks.size() && filtered.input().type() == file.type(); c++) {
      if (extremes.isPresent() && filtered.leavesAlone(c) && looks.get(c).hasRange()) {
        extremes.get().fix(c, looks.get(c).min(), looks.get(c).max());
      }
    }
    if (filtered.isLonePlane()) {
      monitor.notice(
          "A 3D filter is running on a single plane: each file is filtered on its own. To read a"
              + " folder as one stack, add --sequence z or --sequence t.");
    }
  }

  /** What is unsure about the axis along which this filter works. */
  Optional<String> doubt() {
    return Optional.ofNullable(filtered.depth()).flatMap(file.remarks()::doubt);
  }

  public Output output() {
    ImageInfo info = file.info().filtered(filtered.bounds(), filtered.type(), extremes.isEmpty());
    return new Output(file, info, this, extremes, this::infoLine);
  }

  @Override
  public Set<String> engines() {
    return engines;
  }

  private String infoLine() {
    String names = String.join(", ", engines);
    return filtered.infoLine(names.substring(0, Math.min(names.length(), MAX_ENGINE_NAMES)));
  }

  @Override
  public void inBlocks(Grid units, int pixelBytes, boolean held, Consumer<Region> work) {
    // A projection holds its totals before and after a slab.
    int totals =
        projects() ? 2 * Float.BYTES * filtered.projection().words(filtered.graph().type()) : 0;
    Grid usual = joined(units, FileLimits.BLOCK_BYTES / (pixelBytes + totals));
    new Schedule(this, file, units, (held ? pixelBytes : 0) + totals, work)
        .run(usual, FileLimits.blocksAtOnce(usual, pixelBytes + totals), scratch);
  }

  @Override
  public void produce(Region box, Sink target) {
    Sink sink =
        block -> {
          extremes.ifPresent(measured -> measured.add(block));
          target.write(block);
        };
    AtomicLong reported = new AtomicLong();
    DoubleConsumer progress =
        fraction -> {
          long done = Math.round(fraction * box.voxels());
          long gain = Math.max(0, done - reported.getAndAccumulate(done, Math::max));
          monitor.progress(pixelsDone.addAndGet(gain) / (double) filtered.bounds().voxels());
        };
    String engine = copy(box, sink, monitor.withProgress(progress));
    if (!engine.isEmpty()) {
      engines.add(engine);
    }
  }

  /** Each block then sweeps through all planes, and no chunk lasts until the next block. */
  boolean projects() {
    return filtered.projection() != null;
  }

  private Job job(Region box) {
    return filtered.job(filtered.graph(), box, block -> {}, Monitor.NONE);
  }

  private String copy(Region box, Sink sink, Monitor part) {
    try {
      return filtered.copy(filtered.graph(), box, sink, part);
    } catch (NoRoomException crowded) {
      // This comes before any work. The engine counts kept chunks and garbage as used.
      Cache.forget(file::equals);
      System.gc();
    }
    try {
      return filtered.copy(filtered.graph(), box, sink, part);
    } catch (NoRoomException e) {
      throw e.engineName().equals(JAVA.name()) ? tooWide((double) leastTileBytes(box)) : e;
    }
  }

  /** The engine takes at most half of the heap. */
  static FilterException tooWide(double leastTileBytes) {
    return new FilterException(
        "The filter's window needs a heap of more than "
            + Heap.megabytes(2 * leastTileBytes)
            + " on this image. "
            + FileLimits.MORE_HEAP);
  }

  /** Finding out may start OpenCL, which small jobs never need. */
  boolean runsInJava() {
    return Dispatcher.engines(device).get(0).name().equals(JAVA.name());
  }

  long tileBytesWanted(Region block) {
    return Plan.bytesWanted(job(block), JAVA);
  }

  long leastTileBytes(Region block) {
    return Plan.leastBytes(job(block), JAVA);
  }

  Reach reach() {
    return new Reach(file.bounds(), this::halo, new Scheduler(filtered.graph()).wraps());
  }

  void notice(String message) {
    monitor.notice(message);
  }

  private int halo(Axis axis) {
    Axis inVolume = axis == filtered.depth() ? Axis.Z : axis;
    boolean isRead = axis == Axis.X || axis == Axis.Y || axis == filtered.depth();
    return isRead ? filtered.graph().reach().on(inVolume) : 0;
  }

  @Override
  public Grid joined(Grid units, long maxPixels) {
    Axis longer = file.bounds().size(Axis.T) > file.bounds().size(Axis.Z) ? Axis.T : Axis.Z;
    return units.joined(
        filtered.depth() == null ? longer : filtered.depth(), this::halo, maxPixels);
  }
}
