package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.image.Block;
import gpufilters.image.Region;
import java.util.function.Consumer;

/** Fills a block from a job, or hands one to it, in unbroken bands. */
final class BandTransfer extends HostStep {
  private static final int BAND_VOXELS = 1 << 17;

  private final Consumer<Block> move;

  BandTransfer(HostBlock block, Consumer<Block> move) {
    super(block, block.region);
    this.move = move;
  }

  @Override
  Region patch() {
    return output.region.runs(BAND_VOXELS);
  }

  @Override
  Consumer<Region> worker(Job job) {
    return band -> move.accept(output.part(band));
  }
}
