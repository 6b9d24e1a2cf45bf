package gpufilters.engine.opencl;

import gpufilters.engine.Job;
import gpufilters.engine.Parallel;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Moves blocks between a job's storage and the device, in their own type. A block travels in parts
 * that fit a pinned buffer, on as many threads as are idle: copying on the host is the slow half.
 */
final class Transfer {
  private final Job job;
  private final int volume;
  private final Staging staging;
  private final Lane lane;

  Transfer(Job job, int volume, Staging staging, Lane lane) {
    this.job = job;
    this.volume = volume;
    this.staging = staging;
    this.lane = lane;
  }

  /** What is done with one part of a block, in a pinned buffer. */
  private interface Move {
    void run(Region part, ByteBuffer memory, long offset, long bytes);
  }

  void upload(DeviceBlock block) {
    inParts(
        block,
        (part, memory, offset, bytes) -> {
          job.source().read(volume, part, job.source().type().view(memory));
          lane.write(memory, block.buffer(), offset, bytes);
        });
  }

  void download(DeviceBlock block) {
    inParts(
        block,
        (part, memory, offset, bytes) -> {
          lane.read(block.buffer(), offset, bytes, memory);
          job.sink().write(volume, part, job.operation().resultType().view(memory));
        });
  }

  private void inParts(DeviceBlock block, Move move) {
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
        int step = WorkGroups.ceilDiv(size, WorkGroups.ceilDiv(size, most));
        for (long from = 0; from < size; from += step) {
          cut.add(
              part.with(axis, part.start(axis) + (int) from, (int) Math.min(step, size - from)));
        }
      }
      parts = cut;
    }
    return parts;
  }
}
