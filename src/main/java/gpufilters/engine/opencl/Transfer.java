package gpufilters.engine.opencl;

import gpufilters.engine.Job;
import gpufilters.engine.Parallel;
import gpufilters.graph.Input;
import gpufilters.image.Block;
import gpufilters.image.Region;
import java.nio.ByteBuffer;

/**
 * Moves blocks between a job's storage and the device, in their own type. A block travels in parts
 * that fit a pinned buffer, on as many threads as are idle: copying on the host is the slow half.
 */
final class Transfer {
  private final Job job;

  private final Staging staging;
  private final Lane lane;

  Transfer(Job job, Staging staging, Lane lane) {
    this.job = job;

    this.staging = staging;
    this.lane = lane;
  }

  /** What is done with one part of a block, in a pinned buffer. */
  private interface Move {
    void run(Region part, ByteBuffer memory, long offset, long bytes);
  }

  void upload(Input input, DeviceBlock block) {
    inParts(
        block,
        (part, memory, offset, bytes) -> {
          job.read(input, new Block(part, input.type().view(memory)));
          lane.write(memory, block.buffer(), offset, bytes);
        });
  }

  void download(DeviceBlock block) {
    inParts(
        block,
        (part, memory, offset, bytes) -> {
          lane.read(block.buffer(), offset, bytes, memory);
          job.write(new Block(part, job.graph.type().view(memory)));
        });
  }

  private void inParts(DeviceBlock block, Move move) {
    Region whole = block.region();
    int size = block.element().bytes();
    Region run = whole.runs(staging.bytesEach() / size);
    Parallel.forEach(
        (int) whole.cellCount(run),
        Tuning.LANES,
        index -> {
          job.checkCancelled();
          Region part = whole.cell(run, index);
          long offset = whole.offset(part);
          staging.use(
              !job.isLazy, memory -> move.run(part, memory, offset * size, part.voxels() * size));
        });
  }
}
