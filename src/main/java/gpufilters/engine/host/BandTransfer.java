package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.image.Source;
import java.util.function.Consumer;

/** Fills a block from a source, or hands one to a sink, in bands of whole rows. */
final class BandTransfer extends HostStep {
  private static final int BAND_VOXELS = 1 << 17;

  private final Consumer<Region> move;

  private BandTransfer(HostBlock block, Consumer<Region> move) {
    super(block, block.region);
    this.move = move;
  }

  static BandTransfer from(Source source, int volume, Region region) {
    HostBlock block = new HostBlock(source.type(), region);
    return new BandTransfer(block, band -> source.read(volume, band, block.buffer(band)));
  }

  static BandTransfer to(Sink sink, int volume, HostBlock block) {
    return new BandTransfer(block, band -> sink.write(volume, band, block.buffer(band)));
  }

  @Override
  Region patch() {
    int width = output.region.width();
    long plane = (long) width * output.region.height();
    return evenPatch(width, BAND_VOXELS / width, BAND_VOXELS / plane);
  }

  @Override
  long scratchBytes() {
    return 0;
  }

  @Override
  double cost() {
    return 1;
  }

  @Override
  Consumer<Region> worker(Job job) {
    return move;
  }
}
