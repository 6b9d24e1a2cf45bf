package gpufilters.imagej.stack;

import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.image.Axis;
import gpufilters.image.Cache;
import gpufilters.image.Pixels;
import gpufilters.image.Region;
import gpufilters.run.FilteredImage;
import ij.IJ;
import ij.ImagePlus;
import ij.ImageStack;
import ij.VirtualStack;
import ij.process.ImageProcessor;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The result of {@code virtual}: a stack whose planes are filtered when ImageJ asks for them. */
final class FilteredStack extends VirtualStack {
  /** Reading on through a 3D result filters up to this many times the halo at once. */
  static final int HALOS_AHEAD = 4;

  private final FilteredImage filtered;
  private final ResultPlanes planes;
  private final ResultImage result;
  private final Consumer<String> notices;

  /** Stands for this stack in the cache, and lets one thread filter at a time. */
  private final Object token = new Object();

  /** The planes that the user has not deleted. */
  private final List<Integer> listed;

  private volatile Monitor monitor;
  private volatile WeakReference<ImagePlus> shownAs = new WeakReference<>(null);

  FilteredStack(FilteredImage filtered, ResultPlanes planes, ResultImage result, Monitor monitor) {
    super(filtered.bounds().width(), filtered.bounds().height());
    this.filtered = filtered;
    this.planes = planes;
    this.result = result;
    this.monitor = monitor;
    notices = monitor::notice;
    listed = IntStream.range(0, result.planes()).boxed().collect(Collectors.toList());
    setBitDepth(result.bitDepth());
  }

  /** Ends the command that made this stack: its Esc and its progress bar no longer count. */
  void handOver(ImagePlus image) {
    shownAs = new WeakReference<>(image);
    monitor = Monitor.noticing(notices);
  }

  /** The cache's own array, counted from 0 among all planes. */
  Object plane(int index) {
    Region box = planes.layout.plane(index);
    synchronized (token) {
      return Cache.get(token, box, planes.layout.planeBytes(), () -> filterFrom(box));
    }
  }

  /** The more planes before this one are at hand, the more after it share its halo. */
  private Object filterFrom(Region plane) {
    long bytes = planes.layout.planeBytes();
    Axis axis = filtered.depth() == null ? Axis.Z : filtered.depth();
    int at = plane.start(axis);
    long most =
        Math.min(
            (long) HALOS_AHEAD * filtered.graph().reach().on(Axis.Z),
            Cache.USUAL_BYTES / 4 / bytes / planes.layout.channels());
    int count = 1;
    while (count < Math.min(most, filtered.bounds().end(axis) - at)
        && Cache.holds(token, plane.with(axis, at - count, 1))) {
      count++;
    }
    PlaneSink sink = planes.inMemory(planes.layout.of(plane.withSize(axis, count)));
    planes.fill(sink, filtered.graph(), monitor);
    IntStream.range(1, count)
        .forEach(i -> Cache.get(token, sink.layout.plane(i), bytes, () -> sink.plane(i)));
    return sink.plane(0);
  }

  /** ImageJ may draw on what it is given, so that is a copy. */
  @Override
  public ImageProcessor getProcessor(int n) {
    ImageStack one = new ImageStack(getWidth(), getHeight(), getColorModel());
    try {
      Region whole = filtered.bounds();
      one.addSlice(null, Pixels.crop(plane(listed.get(translate(n) - 1)), whole, whole));
    } catch (FilterException | OutOfMemoryError e) {
      if (shownAs.get() == null) {
        throw e;
      }
      throw reported(n, e);
    }
    ImageProcessor plane = one.getProcessor(1);
    plane.setCalibrationTable(cTable);
    plane.setSliceNumber(n);
    return plane;
  }

  private FilterException reported(int n, Throwable failure) {
    String message =
        "Plane " + n + " of the virtual result cannot be filtered. " + failure.getMessage();
    ImagePlus image = shownAs.get();
    // Inside setSlice, ImageJ has moved on to plane n, but still holds the pixels of another.
    if (image != null && Thread.holdsLock(image) && image.getProcessor().getSliceNumber() != n) {
      image.setSlice(image.getProcessor().getSliceNumber());
    }
    if (Thread.currentThread().getName().startsWith("Run$_")) {
      // ImageJ only logs a command's exception, and its macro would go on.
      IJ.error("GPU Filters", message);
    } else {
      notices.accept(message);
    }
    return new FilterException(message, failure);
  }

  @Override
  public int getSize() {
    return listed.size();
  }

  @Override
  public void deleteSlice(int n) {
    listed.remove(n - 1);
  }

  @Override
  public String getSliceLabel(int n) {
    return result.label(listed.get(translate(n) - 1));
  }

  @Override
  public String getFileName(int n) {
    return null;
  }
}
