package gpufilters.engine.opencl;

import java.util.function.Supplier;
import org.jocl.cl_mem;

/** A dry run of a tile: its memory and its work. */
final class Sizing extends Workspace {
  private long bytes;
  private boolean tooLarge;
  private double totalWork;

  Sizing(Limits limits, long budget) {
    super(limits, budget);
  }

  @Override
  cl_mem allocate(long size) {
    tooLarge |= size > limits().largestBuffer();
    bytes += BufferPool.capacityFor(size, limits());
    return null;
  }

  @Override
  void launch(double work, Supplier<Launch> launch) {
    totalWork += work;
  }

  long bytes() {
    return tooLarge ? Long.MAX_VALUE : bytes;
  }

  double work() {
    return totalWork;
  }
}
