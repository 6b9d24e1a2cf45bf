package gpufilters.storage;

import gpufilters.FilterException;
import gpufilters.device.Dispatcher;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.filter.Operation;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.options.Keys;
import gpufilters.options.Lowered;
import gpufilters.options.Options;
import gpufilters.options.Recipe;
import gpufilters.options.VolumeLayout;
import ij.ImagePlus;
import ij.ImageStack;
import ij.gui.Roi;
import ij.process.ImageProcessor;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One filter on one ImagePlus: checked and laid out as a {@link Job}, then made into a result. */
public final class ImageJob {
  /** The shares of the free heap for a virtual stack's planes, and for planes not yet saved. */
  private static final double CACHE_SHARE = 0.34;

  private static final double UNSAVED_SHARE = 0.1;
  private static final long MOST_UNSAVED_BYTES = 256L << 20;

  /** A streaming job that finds less free than this collects garbage before it plans. */
  private static final long AMPLE_HEAP = 2L << 30;

  private final InputImage input;
  private final Options options;
  private final Recipe recipe;
  private final Layers layers;
  private final Layers resultLayers;
  private final Lowered lowered;
  private final ResultImage result;
  private final Contrast contrast;

  /** Null if whole planes are filtered. */
  private final SelectedArea selection;

  /** The part of each plane that the result's arrays hold: less only for in_place. */
  private final Region held;

  private final Planes stored;
  private final PlaneSource source;
  private final PlaneFolder folder;
  private final PlaneSink planes;
  private final Job job;

  /** Gives the planes of the result that are whole and filled, and null for the others. */
  private IntFunction<Object> finished = plane -> null;

  /** Makes every check, and the folder of {@code save_to}. Allocates no plane yet. */
  public ImageJob(ImagePlus image, Options options, Monitor monitor) {
    this(image, options, monitor, false);
  }

  /** A preview fills few planes, so it needs no room for the others. */
  ImageJob(ImagePlus image, Options options, Monitor monitor, boolean preview) {
    this.options = options;
    Monitor notices = preview ? Monitor.NONE : monitor;
    recipe = Recipe.of(options, MaskImages::read);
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
    noticeLonePlane(notices);
    result = new ResultImage(input, type, values != null, lowered.keepsRange());
    contrast = new Contrast(lowered, input, options.has(Keys.IN_PLACE), this::planeAfter);
    selection = selection(recipe.is3D(), notices);
    held = options.has(Keys.IN_PLACE) ? target() : layers.bounds();
    resultLayers = type == input.type() ? layers : layers.unpacked();

    long planeBytes = PlaneSink.planeBytes(resultLayers.cropped(held), type);
    boolean saves = options.has(Keys.SAVE_TO);
    int heldPlanes = saves || preview ? 1 : resultLayers.planes();
    Heap.checkRoom(planeBytes * heldPlanes, memoryAdvice(saves || preview));
    long spare =
        saves || input.isStreamed() ? spareHeap(Heap.footprint(planeBytes) * heldPlanes) : 0;

    stored = input.isStreamed() ? cache(spare, notices) : input::plane;
    source = new PlaneSource(layers, input.type(), values, stored);

    if (saves) {
      folder = new PlaneFolder(Recipe.path(options, Keys.SAVE_TO), result, monitor);
      folder.checkRoom(planeBytes * resultLayers.planes());
      long unsaved = Math.min((long) (UNSAVED_SHARE * spare), MOST_UNSAVED_BYTES);
      planes = new FolderSink(resultLayers, type, folder, unsaved, this::checkCancelled);
    } else {
      folder = null;
      planes = inMemory(held);
    }
    Job whole = new Job(operation, source, limited(planes, held), monitor);
    job = selection == null ? whole : whole.within(0, target());
  }

  static String memoryAdvice(boolean holdsFewPlanes) {
    return holdsFewPlanes
        ? "Give ImageJ more memory."
        : "Use save_to=[folder] to write it to disk plane by plane, or give ImageJ more memory.";
  }

  private void noticeLonePlane(Monitor notices) {
    if (recipe.is3D() && layers.layout().depth() == 1) {
      notices.notice(
          InputImage.quoted(input.image())
              + " has one slice and one frame, so a 3D filter finds no other planes."
              + (input.channels() > 1
                  ? " If its channels are slices, use Image > Properties."
                  : ""));
    }
  }

  private void checkCancelled() {
    job.checkCancelled();
  }

  private PlaneCache cache(long spare, Monitor notices) {
    IntFunction<Object> reader =
        index -> {
          checkCancelled();
          return input.plane(index);
        };
    long planeBytes = PlaneSink.planeBytes(layers, input.type());
    // Reading takes a plane, and may take its copy.
    long budget = (long) (CACHE_SHARE * Math.max(0, spare - 2 * planeBytes));
    PlaneCache cache =
        new PlaneCache(reader, layers, planeBytes, lowered.operation().halo(), budget);
    if (cache.handicap() != null) {
      notices.notice(
          "Memory is short for the planes that this filter spans, so "
              + cache.handicap()
              + ". With more memory for ImageJ it would be faster.");
    }
    return cache;
  }

  private PlaneSink inMemory(Region box) {
    PixelType type = lowered.operation().resultType();
    return new PlaneSink(resultLayers.cropped(box), type, lowered.makesOpaque() ? null : stored);
  }

  /** Under a selection, the planes start as the input's, and only selected pixels reach them. */
  private Sink limited(PlaneSink sink, Region box) {
    if (selection == null) {
      return sink;
    }
    boolean keepsType = lowered.operation().resultType() == input.type();
    sink.startFrom(plane -> keepsType ? source.copy(plane, box) : source.copyAsFloat(0, plane));
    return new SelectionSink(sink, box, selection);
  }

  /** What is filtered of each volume. */
  private Region target() {
    return selection == null ? layers.bounds() : selection.box(layers.bounds().depth());
  }

  /** Small stacks fit whatever the heap, and are spared a collection. */
  private long spareHeap(long heldBytes) {
    double whole = PlaneSink.planeBytes(layers, PixelType.FLOAT32) * (double) layers.planes();
    double ample =
        Math.min(
            (double) Math.min(AMPLE_HEAP, Runtime.getRuntime().maxMemory() / 2),
            whole / UNSAVED_SHARE);
    return Math.max(0, Heap.freeFor(heldBytes + (long) ample) - heldBytes);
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

  private SelectedArea selection(boolean is3D, Monitor notices) {
    ImagePlus image = input.image();
    Roi roi = image.getRoi();
    if (roi == null || !roi.isArea()) {
      return null;
    }
    if (is3D) {
      notices.notice("A 3D filter ignores the selection, as ImageJ's do.");
      return null;
    }
    SelectedArea area = new SelectedArea(roi, image.getWidth(), image.getHeight());
    if (area.isEmpty()) {
      notices.notice("The selection lies outside the image, so no pixel is changed.");
    }
    return area;
  }

  public Job job() {
    return job;
  }

  /** A whole plane of the result as it is after some of the steps, filtered now if need be. */
  @SuppressWarnings("ReferenceEquality") // Operations have no other.
  private Object planeAfter(Operation steps, int plane) {
    Object known = steps == lowered.operation() ? finished.apply(plane) : null;
    if (known != null) {
      return known;
    }
    PlaneSink sink = inMemory(layers.bounds());
    Sink limited = limited(sink, layers.bounds());
    VolumeLayout layout = layers.layout();
    int colours = resultLayers.isRgb() ? Layers.RGB : 1;
    for (int layer = plane * colours;
        layer < (plane + 1) * colours;
        layer += resultLayers.perPlane()) {
      Region box = target().with(Axis.Z, layout.depthOf(layer), resultLayers.perPlane());
      Dispatcher.run(job.within(layout.volumeOf(layer), box, steps, limited), options.device());
    }
    return sink.plane(plane);
  }

  /** How many planes of the result each plane of the input becomes. */
  int split() {
    return result.planes() / input.planes();
  }

  /** Filters one plane of the result, and shows it as the result will. */
  ImageProcessor preview(int plane) {
    Object pixels = planeAfter(lowered.operation(), plane);
    finished = other -> other == plane ? pixels : null;
    DisplayRange range = newRange(plane % result.rangeCount(), IntStream.of(plane));
    return result
        .onePlane(plane, pixels, range == null ? result.inputRange(plane) : range)
        .getProcessor();
  }

  /** The result of the job, which has run on this device. For in_place, the changed input. */
  public ImagePlus finish(String device) {
    String infoLine = lowered.infoLine(device);
    String title = options.has(Keys.TITLE) ? options.text(Keys.TITLE.key()) : null;
    if (options.has(Keys.IN_PLACE)) {
      finished = selection == null ? planes::plane : finished;
      boolean isPart = input.image().isComposite() && input.planes() == 1;
      DisplayRange[] ranges = isPart ? new DisplayRange[0] : newRanges();
      InPlace.replace(input, held, planes::plane, ranges, infoLine);
      if (title != null) {
        input.image().setTitle(title);
      }
      return input.image();
    }
    if (title == null) {
      title = input.image().getTitle() + "-" + options.kind().shortName();
    }
    finished = folder == null ? planes::plane : folder::read;
    DisplayRange[] ranges = newRanges();
    ImageStack stack = folder == null ? result.stack(planes::plane) : folder.commit();
    return result.whole(title, stack, infoLine, ranges, contrast.shownPlane());
  }

  private DisplayRange[] newRanges() {
    int count = result.rangeCount();
    DisplayRange[] ranges = new DisplayRange[count];
    Arrays.setAll(
        ranges,
        c -> newRange(c, IntStream.range(0, result.planes() / count).map(i -> i * count + c)));
    return ranges;
  }

  /** Null if the input's stays. Around a selection lie the input's own pixels, which it shows. */
  private DisplayRange newRange(int channel, IntStream filled) {
    if (result.rangeCount() > 1) {
      IntStream judged = selection == null ? filled : IntStream.empty();
      return contrast.ofChannel(channel, result.inputRange(channel), judged);
    }
    return resultLayers.isRgb() ? null : contrast.ofImage(recipe.is3D());
  }

  /** Removes what a job that failed has left on disk. */
  void abandon() {
    if (folder != null) {
      folder.discard();
    }
  }
}
