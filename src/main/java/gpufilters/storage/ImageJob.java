package gpufilters.storage;

import gpufilters.FilterException;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.filter.Operation;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Sink;
import gpufilters.options.Keys;
import gpufilters.options.Lowered;
import gpufilters.options.Options;
import gpufilters.options.Recipe;
import ij.ImagePlus;
import ij.ImageStack;
import ij.gui.Roi;
import java.util.function.IntFunction;

/** One filter on one ImagePlus: checked and laid out as a {@link Job}, then made into a result. */
public final class ImageJob {
  static final String MEMORY_ADVICE =
      "Use save_to=[folder] to write it to disk plane by plane, or give ImageJ more memory.";

  /** The shares of the free heap for a virtual stack's planes, and for planes not yet saved. */
  private static final double CACHE_SHARE = 0.3;

  private static final double UNSAVED_SHARE = 0.1;
  private static final long MOST_UNSAVED_BYTES = 256L << 20;

  /** A streaming job that finds less free than this collects garbage before it plans. */
  private static final long AMPLE_HEAP = 2L << 30;

  private final InputImage input;
  private final Options options;
  private final Layers layers;
  private final Lowered lowered;
  private final ResultImage result;
  private final PlaneFolder folder;
  private final PlaneSink planes;
  private final Job job;

  /** Makes every check, and the folder of {@code save_to}. Allocates no plane yet. */
  public ImageJob(ImagePlus image, Options options, Monitor monitor) {
    this(image, options, monitor, false);
  }

  /** A preview fills one plane only, so it needs no room for the others. */
  ImageJob(ImagePlus image, Options options, Monitor monitor, boolean preview) {
    this.options = options;
    Recipe recipe = Recipe.of(options, MaskImages::read);
    input = new InputImage(image, options.has(Keys.SLICE));
    int colours = input.isRgb() ? Layers.RGB : 1;
    layers =
        new Layers(
            image.getWidth(),
            image.getHeight(),
            recipe.layout(input.channels() * colours, input.slices(), input.frames()),
            colours);
    float[] values = options.convertsToFloat() ? input.calibratedValues() : null;
    lowered =
        recipe.lower(
            layers.bounds(),
            values == null ? input.type() : PixelType.FLOAT32,
            input.isRgb(),
            input.voxelSize(layers.layout().alongTime()));
    Operation operation = lowered.operation();
    PixelType type = operation.resultType();
    checkImage(type);
    result = new ResultImage(input, type, values != null, !lowered.isDifference());

    Layers resultLayers = type == input.type() ? layers : layers.unpacked();
    long planeBytes = PlaneSink.planeBytes(resultLayers, type);
    boolean saves = options.has(Keys.SAVE_TO);
    long heldBytes = planeBytes * (saves || preview ? 1 : resultLayers.planes());
    Heap.checkRoom(heldBytes, saves || preview ? "Give ImageJ more memory." : MEMORY_ADVICE);
    long spare = saves || input.isVirtual() ? spareHeap(heldBytes) : 0;

    IntFunction<Object> stored = input::plane;
    int planesAtOnce = Integer.MAX_VALUE;
    if (input.isVirtual()) {
      long storedBytes = PlaneSink.planeBytes(layers, input.type());
      int halo = operation.halo().on(Axis.Z);
      PlaneCache cache =
          new PlaneCache(stored, layers, storedBytes, halo, (long) (CACHE_SHARE * spare));
      if (!cache.holdsHalo() && !preview) {
        monitor.notice(
            "The planes that this filter spans do not fit in memory together, so each is read"
                + " several times. With more memory for ImageJ it would be much faster.");
      }
      stored = cache;
      planesAtOnce = cache.planesAtOnce();
    }
    PlaneSource source = new PlaneSource(layers, input.type(), values, stored, planesAtOnce);

    Roi selection = selection(recipe.is3D(), preview ? Monitor.NONE : monitor);
    if (saves) {
      folder = new PlaneFolder(Recipe.path(options, Keys.SAVE_TO), result, monitor);
      folder.checkRoom(planeBytes * resultLayers.planes());
      long unsaved = Math.min((long) (UNSAVED_SHARE * spare), MOST_UNSAVED_BYTES);
      planes = new FolderSink(resultLayers, type, folder, unsaved);
    } else {
      folder = null;
      planes = new PlaneSink(resultLayers, type, lowered.makesOpaque() ? null : stored);
    }
    Sink sink = selection == null ? planes : new SelectionSink(planes, type, source, selection);
    job = new Job(operation, source, sink, monitor);
  }

  /** Small stacks fit whatever the heap, and are spared a collection. */
  private long spareHeap(long heldBytes) {
    double whole = PlaneSink.planeBytes(layers, PixelType.FLOAT32) * (double) layers.planes();
    double ample =
        Math.min(
            (double) Math.min(AMPLE_HEAP, Runtime.getRuntime().maxMemory() / 2),
            whole / UNSAVED_SHARE);
    return Heap.freeFor(heldBytes + (long) ample) - heldBytes;
  }

  private void checkImage(PixelType resultType) {
    ImagePlus image = input.image();
    if (options.has(Keys.IN_PLACE) && resultType != input.type()) {
      throw new FilterException(
          "This filter gives 32-bit pixels, so in_place works on a 32-bit image only."
              + " Leave out in_place, or convert the image first.");
    }
    if (options.has(Keys.IN_PLACE) && input.isVirtual()) {
      throw new FilterException(
          InputImage.quoted(image)
              + " is a virtual stack, which in_place cannot change. Use save_to=[folder].");
    }
    if (lowered.subtractsLevels() && image.getCalibration().isSigned16Bit()) {
      throw new FilterException(
          InputImage.quoted(image)
              + " is signed 16-bit, on which subtract gives 32-bit pixels, as ImageJ's Image"
              + " Calculator does. Add output=32-bit.");
    }
  }

  /** The selection that limits the result, or null. */
  private Roi selection(boolean is3D, Monitor monitor) {
    Roi selection = input.image().getRoi();
    if (selection == null || !selection.isArea()) {
      return null;
    }
    if (is3D) {
      monitor.notice("A 3D filter ignores the selection, as ImageJ's do.");
      return null;
    }
    return selection;
  }

  public Job job() {
    return job;
  }

  Layers layers() {
    return layers;
  }

  /** One plane of the result, once the job has filled it. */
  ImagePlus plane(int index) {
    return result.onePlane(index, planes.plane(index));
  }

  /** The result of the job, which has run on this device. For in_place, the changed input. */
  public ImagePlus finish(String device) {
    String infoLine = lowered.infoLine(device);
    String title = options.has(Keys.TITLE) ? options.text(Keys.TITLE.key()) : null;
    if (options.has(Keys.IN_PLACE)) {
      InPlace.replace(input, planes::plane, infoLine);
      if (title != null) {
        input.image().setTitle(title);
      }
      return input.image();
    }
    if (title == null) {
      title = input.image().getTitle() + "-" + options.kind().shortName();
    }
    ImageStack stack = folder == null ? result.stack(planes::plane) : folder.commit();
    return result.whole(title, stack, infoLine);
  }

  /** Removes what a job that failed has left on disk. */
  void abandon() {
    if (folder != null) {
      folder.discard();
    }
  }
}
