package gpufilters.imagej.stack;

import gpufilters.Samples;
import ij.ImagePlus;
import ij.ImageStack;
import ij.VirtualStack;
import ij.process.ImageProcessor;
import java.util.Arrays;

/** A virtual stack of the planes of {@link Samples#noise}, which counts how often each is read. */
final class GeneratedStack extends VirtualStack {
  private final int[] reads;

  /** One array serves every plane, as in some plugins' stacks. */
  private final ImageProcessor reused;

  private int unreadable;

  GeneratedStack(int bitDepth, int width, int height, int planes) {
    super(width, height, planes);
    setBitDepth(bitDepth);
    reads = new int[planes];
    reused = ImageStack.create(width, height, 1, bitDepth).getProcessor(1);
  }

  /** Counts from here on: an ImagePlus reads its first plane when it is made. */
  ImagePlus open() {
    ImagePlus image = new ImagePlus("virtual", this);
    Arrays.fill(reads, 0);
    return image;
  }

  GeneratedStack failingAt(int n) {
    unreadable = n;
    return this;
  }

  int[] reads() {
    return reads.clone();
  }

  @Override
  public ImageProcessor getProcessor(int n) {
    if (n == unreadable) {
      throw new IllegalStateException("the drive is gone");
    }
    reads[n - 1]++;
    return Samples.fill(reused, n);
  }
}
