package gpufilters.cli.zarr;

import gpufilters.image.Block;
import gpufilters.image.Sink;

/**
 * A block's pixels until they are stored. A pool thread that the system has paused still refers to
 * its last piece of work, and a small heap has no room for two blocks. So the work refers to this,
 * which lets go of the pixels when it is closed.
 */
final class HeldPixels implements Sink, AutoCloseable {
  private Block pixels;

  HeldPixels(Block pixels) {
    this.pixels = pixels;
  }

  @Override
  public void write(Block part) {
    pixels.write(part);
  }

  void read(Block target) {
    pixels.read(target);
  }

  @Override
  public void close() {
    pixels = null;
  }
}
