package gpufilters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ij.IJ;
import ij.ImagePlus;
import ij.ImageStack;
import ij.process.ImageProcessor;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Seeded images, and assertions on images, for the tests of the API. */
public final class Samples {
  private Samples() {}

  public static ImagePlus noise(int bitDepth, int width, int height, int slices) {
    return noise(bitDepth, width, height, 1, slices, 1);
  }

  /** Noise over the whole range; an RGB image has noise in its alpha too. */
  public static ImagePlus noise(
      int bitDepth, int width, int height, int channels, int slices, int frames) {
    ImageStack stack = ImageStack.create(width, height, channels * slices * frames, bitDepth);
    for (int n = 1; n <= stack.size(); n++) {
      fill(stack.getProcessor(n), n);
    }
    ImagePlus image = new ImagePlus("noise", stack);
    image.setDimensions(channels, slices, frames);
    image.setOpenAsHyperStack(channels > 1 || frames > 1);
    return image;
  }

  public static ImageProcessor fill(ImageProcessor plane, long seed) {
    Random random = new Random(seed);
    for (int i = 0; i < plane.getPixelCount(); i++) {
      if (plane.getBitDepth() == 32) {
        plane.setf(i, (float) (1000 * random.nextGaussian()));
      } else {
        plane.set(i, random.nextInt());
      }
    }
    return plane;
  }

  /** A copy of the pixels and dimensions, whatever the selection. */
  public static ImagePlus copy(ImagePlus image) {
    ImageStack stack = new ImageStack(image.getWidth(), image.getHeight());
    for (int n = 1; n <= image.getStackSize(); n++) {
      stack.addSlice(null, image.getStack().getProcessor(n).getPixelsCopy());
    }
    ImagePlus copy = IJ.createImage("copy", 1, 1, 1, image.getBitDepth());
    copy.setStack(stack, image.getNChannels(), image.getNSlices(), image.getNFrames());
    copy.setOpenAsHyperStack(image.isHyperStack());
    return copy;
  }

  /** A copy with each plane changed. */
  public static ImagePlus eachPlane(ImagePlus image, Consumer<ImageProcessor> change) {
    ImagePlus copy = copy(image);
    for (int n = 1; n <= copy.getStackSize(); n++) {
      change.accept(copy.getStack().getProcessor(n));
    }
    return copy;
  }

  public static void assertSamePixels(ImagePlus actual, ImagePlus expected) {
    assertThat(actual.getDimensions()).containsExactly(expected.getDimensions());
    for (int n = 1; n <= expected.getStackSize(); n++) {
      assertThat(
              Objects.deepEquals(actual.getStack().getPixels(n), expected.getStack().getPixels(n)))
          .as("plane %d is the expected one", n)
          .isTrue();
    }
  }

  /** Asserts an error for the user that holds all of these words. */
  public static void assertRefused(ThrowingCallable call, String... words) {
    assertThatThrownBy(call).isInstanceOf(FilterException.class).hasMessageContainingAll(words);
  }
}
