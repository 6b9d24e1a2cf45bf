package gpufilters.imagej.stack;

import gpufilters.device.Dispatcher;
import gpufilters.engine.Cancellation;
import gpufilters.engine.Monitor;
import gpufilters.filters.Recipe;
import gpufilters.image.Axis;
import gpufilters.image.Heap;
import gpufilters.image.Region;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.run.FilteredImage;
import ij.ImagePlus;
import ij.ImageStack;
import ij.process.ImageProcessor;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/** One filter on one ImagePlus: checked, given room, run, and made into a result. */
public final class ImageJob {
  /** The shares of the free heap for a virtual stack's planes, and for planes not yet saved. */
  private static final double CACHE_SHARE = 0.34;

  private static final double UNSAVED_SHARE = 0.1;
  private static final long MOST_UNSAVED_BYTES = 256L << 20;

  /** A streaming job that finds less free than this collects garbage before it plans. */
  private static final long AMPLE_HEAP = 2L << 30;

  private final Options options;
  private final Cancellation cancellation;
  private final Monitor monitor;
  private final Monitor notices;
  private final InputImage input;
  private final FilteredImage filtered;
  private final ResultPlanes planes;
  private final ResultImage result;
  private final NewRanges newRanges;
  private String device;

  /** Makes every check but those of room. */
  public ImageJob(ImagePlus image, Options options, Monitor monitor, Monitor notices) {
    this.options = options;
    cancellation = new Cancellation(monitor);
    this.monitor = cancellation.latching();
    this.notices = notices;
    Recipe recipe = MaskImages.recipe(options);
    input = new InputImage(image, options.has(Keys.SLICE));
    filtered = new FilteredImage(input, recipe, notices);
    if (options.has(Keys.IN_PLACE)) {
      InPlace.check(input, filtered.type());
    }
    if (filtered.isLonePlane()) {
      notices.notice(
          InputImage.quoted(image)
              + " has one slice and one frame, so a 3D filter finds no other planes."
              + (input.channels() > 1
                  ? " If its channels are slices, use Image > Properties."
                  : ""));
    }
    planes = new ResultPlanes(input, filtered, notices);
    result = new ResultImage(input, filtered, planes.layout);
    newRanges =
        new NewRanges(input, filtered, planes, result, options.has(Keys.IN_PLACE), this.monitor);
  }

  static String memoryAdvice(boolean holdsFewPlanes) {
    return holdsFewPlanes
        ? "Give ImageJ more memory."
        : "Use save_to=[folder] to write it to disk plane by plane, or virtual, or give ImageJ more memory.";
  }

  /** A new image, or for in_place the changed input. */
  ImagePlus run() {
    if (options.has(Keys.VIRTUAL)) {
      return virtual();
    }
    return options.has(Keys.SAVE_TO)
        ? saved()
        : inMemory((image, sink) -> planes.fill(sink, image.graph(), monitor));
  }

  /** The name of what did the work, once the job has run. */
  String device() {
    return device;
  }

  private ImagePlus virtual() {
    device = Dispatcher.expected(options.given(Keys.DEVICE));
    makeRoom(planes.layout.planeBytes(), 1);
    FilteredStack stack = new FilteredStack(filtered, planes, result, monitor);
    ImagePlus image = dressed(stack, newRanges.ofShown(stack::plane));
    stack.handOver(image);
    if (input.isStreamed()) {
      // ImageJ then refuses to save the result over the file that it reads.
      image.setFileInfo(input.image().getOriginalFileInfo());
    }
    return image;
  }

  private ImagePlus saved() {
    long bytes = planes.layout.planeBytes();
    long unsaved = Math.min((long) (UNSAVED_SHARE * makeRoom(bytes, 1)), MOST_UNSAVED_BYTES);
    PlaneFolder folder = new PlaneFolder(Recipe.path(options, Keys.SAVE_TO), result, monitor);
    ImagePlus saved = null;
    try {
      folder.checkRoom(bytes * result.planes());
      FolderSink sink =
          new FolderSink(planes.layout, folder, unsaved / bytes / result.split, cancellation);
      device = planes.fill(sink, filtered.graph(), monitor);
      DisplayRange[] ranges = newRanges.ofAll(folder::read);
      saved = dressed(folder.commit(), ranges);
      return saved;
    } finally {
      if (saved == null) {
        folder.discard();
      }
    }
  }

  /** The work fills the sink, and names the device. */
  public ImagePlus inMemory(BiFunction<FilteredImage, PlaneSink, String> work) {
    boolean inPlace = options.has(Keys.IN_PLACE);
    StackLayout held = inPlace ? planes.layout.of(planes.target(filtered.bounds())) : planes.layout;
    makeRoom(held.planeBytes(), held.planes());
    PlaneSink sink = planes.inMemory(held);
    if (held.planes() == 1) {
      sink.takeSpare();
    }
    device = newRanges.during(() -> work.apply(filtered, sink), sink);
    if (!inPlace) {
      return dressed(result.stack(sink::plane), newRanges.ofAll(sink::plane));
    }
    boolean isPart = input.image().isComposite() && input.planes() == 1;
    IntFunction<Object> whole = planes.selection == null ? sink::plane : plane -> null;
    DisplayRange[] ranges = isPart ? new DisplayRange[0] : newRanges.ofAll(whole);
    InPlace.replace(input, held.box, sink::plane, ranges, filtered.infoLine(device));
    if (options.has(Keys.TITLE)) {
      input.image().setTitle(options.get(Keys.TITLE));
    }
    return input.image();
  }

  private ImagePlus dressed(ImageStack stack, DisplayRange[] ranges) {
    String usual = input.image().getTitle() + "-" + options.kind().shortName();
    String title = options.has(Keys.TITLE) ? options.get(Keys.TITLE) : usual;
    return result.whole(title, stack, filtered.infoLine(device), ranges, newRanges.shownPlane());
  }

  /** Filters what one colour of an input's plane becomes, and shows it as the result will. */
  ImageProcessor preview(int inputPlane, int colour) {
    Region place = input.layout().plane(inputPlane);
    Region inResult = filtered.projection() == null ? place : place.with(filtered.depth(), 0, 1);
    int plane = planes.layout.index(inResult) + colour;
    makeRoom(planes.layout.planeBytes(), 1);
    Object pixels = planes.plane(filtered.graph(), plane, monitor);
    DisplayRange range = newRanges.ofPlane(plane, pixels);
    return result
        .onePlane(plane, pixels, range == null ? result.inputRange(plane) : range)
        .getProcessor();
  }

  /** How many planes of the result each plane of the input becomes. */
  int split() {
    return result.split;
  }

  /** Checks that so many planes fit, and gives a virtual input a share of the bytes left over. */
  private long makeRoom(long planeBytes, int count) {
    Heap.checkRoom(planeBytes * count, memoryAdvice(count == 1));
    if (!input.isStreamed() && !options.has(Keys.SAVE_TO)) {
      return 0;
    }
    // Small stacks fit whatever the heap, and are spared a collection.
    double whole = (double) input.bounds().voxels() * Float.BYTES;
    double ample =
        Math.min(
            (double) Math.min(AMPLE_HEAP, Runtime.getRuntime().maxMemory() / 2),
            whole / UNSAVED_SHARE);
    long held = Heap.footprint(planeBytes) * count;
    long spare = Math.max(0, Heap.freeFor(held + (long) ample) - held);
    if (input.isStreamed()) {
      // Reading takes a plane, and may take its copy.
      long bytes = input.layout().planeBytes();
      long budget = (long) (CACHE_SHARE * Math.max(0, spare - 2 * bytes));
      // A virtual result keeps this cache for good, so it gets no more than it can use.
      long planesAtOnce =
          2 + (2 + 2L * FilteredStack.HALOS_AHEAD) * filtered.graph().reach().on(Axis.Z);
      cache(options.has(Keys.VIRTUAL) ? Math.min(budget, planesAtOnce * bytes) : budget);
    }
    return spare;
  }

  private void cache(long budget) {
    IntFunction<Object> reader =
        index -> {
          if (!options.has(Keys.VIRTUAL)) {
            cancellation.check();
          }
          return input.plane(index);
        };
    int depth = filtered.depth() == null ? input.planes() : input.bounds().size(filtered.depth());
    Region volume = input.bounds().withSize(Axis.Z, depth);
    PlaneCache cache =
        new PlaneCache(
            reader, volume, input.layout().planeBytes(), filtered.graph().reach(), budget);
    input.keepIn(cache);
    if (cache.handicap() != null) {
      notices.notice(
          "Memory is short for the planes that this filter spans, so "
              + cache.handicap()
              + ". With more memory for ImageJ it would be faster.");
    }
  }
}
