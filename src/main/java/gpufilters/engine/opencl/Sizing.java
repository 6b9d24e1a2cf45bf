package gpufilters.engine.opencl;

import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jocl.cl_mem;

/** A dry run of a tile: its memory and its work. */
final class Sizing extends Workspace {
  private final List<Region> fetched = new ArrayList<>();
  private long bytes;
  private boolean tooLarge;
  private double totalWork;
  private int launches;

  Sizing(DeviceLimits limits, long budget) {
    super(limits, budget);
  }

  @Override
  cl_mem allocate(long size) {
    tooLarge |= size > limits().largestBuffer();
    bytes += limits().capacityFor(size);
    return null;
  }

  @Override
  void launch(double work, Supplier<Launch> launch) {
    totalWork += work;
    launches++;
  }

  long bytes() {
    return tooLarge ? Long.MAX_VALUE : bytes;
  }

  /** Notes a region that the tile reads from its source. */
  void fetch(Region region) {
    fetched.add(region);
  }

  List<Region> fetched() {
    return fetched;
  }

  int launches() {
    return launches;
  }

  double work() {
    return totalWork;
  }
}
