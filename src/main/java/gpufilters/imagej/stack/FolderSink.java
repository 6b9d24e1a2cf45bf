package gpufilters.imagej.stack;

import gpufilters.engine.Cancellation;
import gpufilters.engine.Parallel;
import gpufilters.image.Region;
import java.util.List;
import java.util.stream.LongStream;

/** Holds one slab of the result at a time, and writes each finished one to a folder. */
final class FolderSink extends PlaneSink {
  private final PlaneFolder folder;
  private final int planesAtOnce;
  private final Cancellation cancellation;

  FolderSink(StackLayout layout, PlaneFolder folder, long planesAtOnce, Cancellation cancellation) {
    super(layout);
    this.folder = folder;
    this.planesAtOnce = (int) Math.max(1, Math.min(planesAtOnce, layout.planes()));
    this.cancellation = cancellation;
  }

  @Override
  public int planesAtOnce() {
    return planesAtOnce;
  }

  /** The bands of a plane come a whole volume apart, and so may its colours. */
  @Override
  Object create(int index) {
    return folder.holds(index) ? folder.read(index) : super.create(index);
  }

  @Override
  public void finish(List<Region> boxes) {
    int[] indices =
        boxes.stream()
            .flatMap(box -> LongStream.range(0, box.planes()).mapToObj(box::plane))
            .mapToInt(layout::index)
            .distinct()
            .toArray();
    Parallel.forEach(
        indices.length,
        i -> {
          cancellation.check();
          folder.write(indices[i], plane(indices[i]));
          release(indices[i]);
        });
  }
}
