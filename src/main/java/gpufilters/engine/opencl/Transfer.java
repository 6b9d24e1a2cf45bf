package gpufilters.engine.opencl;

import gpufilters.engine.Job;
import gpufilters.engine.Parallel;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;

/**
 * Moves blocks between a job's storage and the device, in their own type. A block travels in parts
 * that fit a pinned buffer, on as many threads as are idle: copying on the host is the slow half.
 */
final class Transfer {
  private final Job job;
  private final int volume;
  private final Staging staging;
  private final cl_command_queue queue;

  Transfer(Job job, int volume, Staging staging, cl_command_queue queue) {
    this.job = job;
    this.volume = volume;
    this.staging = staging;
    this.queue = queue;
  }

  /** What is done with one part of a block, in a pinned buffer. */
  private interface Move {
    void run(Region part, ByteBuffer memory, long offset, long bytes);
  }

  // The calls block because JOCL starts a thread for each one that does not.
  void upload(Block block) {
    PixelType type = job.source().type();
    inParts(
        block,
        (part, memory, offset, bytes) -> {
          job.source().read(volume, part, type.view(memory));
          Driver.call(
              "clEnqueueWriteBuffer",
              () ->
                  CL.clEnqueueWriteBuffer(
                      queue, block.buffer(), true, offset, bytes, Pointer.to(memory), 0, null, null));
        });
  }

  void download(Block block) {
    PixelType type = job.operation().resultType();
    inParts(
        block,
        (part, memory, offset, bytes) -> {
          Driver.call(
              "clEnqueueReadBuffer",
              () ->
                  CL.clEnqueueReadBuffer(
                      queue, block.buffer(), true, offset, bytes, Pointer.to(memory), 0, null, null));
          job.sink().write(volume, part, type.view(memory));
        });
  }

  private void inParts(Block block, Move move) {
    Region whole = block.region();
    int size = block.element().bytes();
    List<Region> parts = parts(whole, staging.bytesEach() / size);
    Parallel.forEach(
        parts.size(),
        Tuning.LANES,
        index -> {
          job.checkCancelled();
          Region part = parts.get(index);
          long rows = (long) (part.z() - whole.z()) * whole.height() + part.y() - whole.y();
          long offset = rows * whole.width() + part.x() - whole.x();
          staging.use(memory -> move.run(part, memory, offset * size, part.voxels() * size));
        });
  }

  /** Equal runs of whole planes, else of whole rows, else of pixels: each unbroken in the block. */
  static List<Region> parts(Region whole, int mostVoxels) {
    List<Region> parts = Collections.singletonList(whole);
    for (Axis axis : new Axis[] {Axis.Z, Axis.Y, Axis.X}) {
      List<Region> cut = new ArrayList<>();
      for (Region part : parts) {
        int size = part.size(axis);
        int most = (int) Math.max(1, mostVoxels / (part.voxels() / size));
        int step = Grid.ceilDiv(size, Grid.ceilDiv(size, most));
        for (long from = 0; from < size; from += step) {
          cut.add(part.with(axis, part.start(axis) + (int) from, (int) Math.min(step, size - from)));
        }
      }
      parts = cut;
    }
    return parts;
  }
}
