package gpufilters.installed.inside;

import ij.CompositeImage;
import ij.IJ;
import ij.ImagePlus;
import ij.process.ImageProcessor;
import java.util.Arrays;
import java.util.Random;

/** Seeded images of noisy discs. */
public final class NoisyDiscs {
  private NoisyDiscs() {}

  public static ImagePlus plane(int bitDepth, int width, int height) {
    return hyperstack(bitDepth, width, height, 1, 1, 1);
  }

  /** With several channels it is a composite image. */
  public static ImagePlus hyperstack(
      int bitDepth, int width, int height, int channels, int slices, int frames) {
    ImagePlus image = IJ.createImage("sample", width, height, channels * slices * frames, bitDepth);
    Random random = new Random(1);
    int scale = bitDepth == 8 ? 1 : 16;
    for (int n = 1; n <= image.getStackSize(); n++) {
      ImageProcessor plane = image.getStack().getProcessor(n);
      plane.setValue(bitDepth == 24 ? 0x807060 : 130 * scale);
      for (int disc = 0; disc <= width * height / 4000; disc++) {
        plane.fillOval(random.nextInt(width), random.nextInt(height), 18, 24);
      }
      for (int i = 0; i < plane.getPixelCount(); i++) {
        if (bitDepth == 24) {
          plane.set(i, plane.get(i) + (random.nextInt() & 0x7f7f7f));
        } else {
          plane.setf(i, plane.getf(i) + 100 * scale * random.nextFloat());
        }
      }
      if (image.getStackSize() > 1) {
        image.getStack().setSliceLabel("plane " + n, n);
      }
    }
    image.setDimensions(channels, slices, frames);
    image.setOpenAsHyperStack(channels > 1 || frames > 1);
    if (bitDepth > 8 && bitDepth != 24) {
      image.getProcessor().resetMinAndMax();
    }
    return channels > 1 ? new CompositeImage(image, IJ.COMPOSITE) : image;
  }

  /** A hash of each plane's pixels. */
  public static String pixels(ImagePlus image) {
    StringBuilder hashes = new StringBuilder();
    for (int n = 1; n <= image.getStackSize(); n++) {
      hashes.append(Arrays.deepHashCode(new Object[] {image.getStack().getPixels(n)})).append(' ');
    }
    return hashes.toString();
  }
}
