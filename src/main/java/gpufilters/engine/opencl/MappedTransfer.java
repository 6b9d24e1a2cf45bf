package gpufilters.engine.opencl;

import gpufilters.engine.Job;
import gpufilters.engine.Parallel;
import gpufilters.graph.Input;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.function.Consumer;
import org.jocl.CL;

/**
 * The {@link Transfer} of a device that shares the host's memory. The job reads into the buffer of
 * the first kernel and writes from that of the last, so nothing is staged.
 */
final class MappedTransfer {
  private final Job job;
  private final Lane lane;
  private final int partBytes;

  /** A larger block is shared among idle threads, in parts of so many bytes. */
  MappedTransfer(Job job, Lane lane, int partBytes) {
    this.job = job;
    this.lane = lane;
    this.partBytes = partBytes;
  }

  void upload(Input input, DeviceBlock block) {
    inParts(block, input.type(), CL.CL_MAP_WRITE_INVALIDATE_REGION, part -> job.read(input, part));
  }

  void download(DeviceBlock block) {
    inParts(block, job.graph.type(), CL.CL_MAP_READ, job::write);
  }

  private void inParts(DeviceBlock block, PixelType type, long access, Consumer<Block> copy) {
    Region whole = block.region();
    Region run = whole.runs(partBytes / type.bytes());
    lane.map(
        block,
        access,
        memory -> {
          Block all = new Block(whole, type.view(memory));
          Parallel.forEach(
              (int) whole.cellCount(run),
              Tuning.LANES,
              index -> {
                job.checkCancelled();
                Region part = whole.cell(run, index);
                copy.accept(all.from(whole.offset(part), part));
              });
        });
  }
}
