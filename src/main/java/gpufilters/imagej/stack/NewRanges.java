package gpufilters.imagej.stack;

import gpufilters.engine.Monitor;
import gpufilters.engine.Parallel;
import gpufilters.graph.Node;
import gpufilters.image.Heap;
import gpufilters.run.FilteredImage;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Gets a result's display ranges, by measuring the planes that {@link Contrast} asks for. A range
 * is null if the input's stays.
 */
final class NewRanges {
  /** Two jobs run at once only in a heap that could hold the image so often as 32-bit. */
  private static final int ROOM_FOR_TWO_JOBS = 4;

  private final InputImage input;
  private final FilteredImage filtered;
  private final ResultPlanes planes;
  private final ResultImage result;
  private final Monitor monitor;
  private final Contrast contrast;

  /** Gives the planes of the result that are whole and filled, and null for the others. */
  private IntFunction<Object> finished = plane -> null;

  /** An image's only range, if it was found while the result was filled. */
  private DisplayRange foundEarly;

  NewRanges(
      InputImage input,
      FilteredImage filtered,
      ResultPlanes planes,
      ResultImage result,
      boolean inPlace,
      Monitor monitor) {
    this.input = input;
    this.filtered = filtered;
    this.planes = planes;
    this.result = result;
    this.monitor = monitor;
    contrast = new Contrast(filtered, input, inPlace, this::planeAfter);
  }

  int shownPlane() {
    return contrast.shownPlane();
  }

  /** Runs what fills the sink, and returns its answer. Where it can, it measures meanwhile. */
  String during(Supplier<String> fill, PlaneSink sink) {
    boolean isGrey = result.rangeCount() == 1 && !planes.layout.isRgb();
    Node end = isGrey && planes.selection == null ? contrast.measuredAfter() : null;
    if (end == null) {
      return fill.get();
    }
    return end.equals(filtered.graph()) ? watching(fill, sink) : beside(fill);
  }

  private String watching(Supplier<String> fill, PlaneSink sink) {
    PlaneExtremes extremes = new PlaneExtremes();
    sink.watch(shownPlane(), extremes);
    String answer = fill.get();
    // After a device has failed, pixels are written again, and may differ in their last bit.
    if (extremes.pixelsAdded() == planes.layout.plane(0).voxels()) {
      foundEarly = extremes.range();
    }
    return answer;
  }

  /** A range that is set in the middle of a chain takes a job of its own. */
  private String beside(Supplier<String> fill) {
    long bytes = input.bounds().voxels() * Float.BYTES;
    if (input.isStreamed() || Heap.free() / ROOM_FOR_TWO_JOBS < bytes) {
      return fill.get();
    }
    AtomicReference<String> answer = new AtomicReference<>();
    Runnable[] jobs = {() -> answer.set(fill.get()), () -> foundEarly = contrast.ofImage()};
    Parallel.forEach(jobs.length, i -> jobs[i].run());
    return answer.get();
  }

  /** One for each of the result's ranges. Planes that the function lacks are filtered again. */
  DisplayRange[] ofAll(IntFunction<Object> filled) {
    return ofPositions(filled, 0, result.planes() / result.rangeCount());
  }

  /** The same for a virtual result, of which only the position on show is known. */
  DisplayRange[] ofShown(IntFunction<Object> filled) {
    int position = shownPlane() * result.split / result.rangeCount();
    return ofPositions(filled, position, position + 1);
  }

  /** The range of the one plane that a preview has. */
  DisplayRange ofPlane(int plane, Object pixels) {
    finished = other -> other == plane ? pixels : null;
    return ofChannel(plane % result.rangeCount(), IntStream.of(plane));
  }

  private DisplayRange[] ofPositions(IntFunction<Object> filled, int first, int end) {
    finished = filled;
    int count = result.rangeCount();
    DisplayRange[] ranges = new DisplayRange[count];
    Arrays.setAll(ranges, c -> ofChannel(c, IntStream.range(first, end).map(i -> i * count + c)));
    return ranges;
  }

  /** Around a selection lie the input's own pixels, which its range shows. */
  private DisplayRange ofChannel(int channel, IntStream filled) {
    if (result.rangeCount() > 1) {
      IntStream judged = planes.selection == null ? filled : IntStream.empty();
      return contrast.ofChannel(channel, result.inputRange(channel), judged);
    }
    return planes.layout.isRgb() || foundEarly != null ? foundEarly : contrast.ofImage();
  }

  private Object planeAfter(Node end, int plane) {
    Object known = end.equals(filtered.graph()) ? finished.apply(plane) : null;
    return known == null ? planes.plane(end, plane, monitor.withProgress(share -> {})) : known;
  }
}
