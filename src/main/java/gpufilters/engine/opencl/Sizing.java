package gpufilters.engine.opencl;

import gpufilters.engine.Job;
import gpufilters.image.Region;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;
import org.jocl.cl_mem;

/** A dry run of a tile: its memory, its work and its programs. */
final class Sizing extends Workspace {
  private final Job job;
  private final Region tile;
  private final List<Consumer<ByteBuffer>> reads = new ArrayList<>();
  private final List<Consumer<ObjDoubleConsumer<Launch>>> launches = new ArrayList<>();
  private long bytesRead;
  private long bytes;
  private boolean tooLarge;
  private double totalWork;

  Sizing(Job job, Region tile, DeviceLimits limits, long budget) {
    super(limits, budget);
    this.job = job;
    this.tile = tile;
  }

  boolean isOf(Job otherJob, Region otherTile) {
    return job.equals(otherJob) && tile.equals(otherTile);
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
    launches.add(visitor -> visitor.accept(launch.get(), work));
  }

  long bytes() {
    return tooLarge ? Long.MAX_VALUE : bytes;
  }

  /** Notes a block of the tile's input, and what would put its pixels into memory. */
  void fetch(DeviceBlock block, Consumer<ByteBuffer> read) {
    reads.add(read);
    bytesRead += block.bytes();
  }

  /** Null unless the input is one block, of at most so many bytes. */
  Consumer<ByteBuffer> onlyRead(long mostBytes) {
    return reads.size() == 1 && bytesRead <= mostBytes ? reads.get(0) : null;
  }

  int launches() {
    return launches.size();
  }

  /** Visits each launch with its work. */
  void forEachLaunch(ObjDoubleConsumer<Launch> visitor) {
    launches.forEach(launch -> launch.accept(visitor));
  }

  double work() {
    return totalWork;
  }
}
