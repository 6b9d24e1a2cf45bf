package gpufilters.imagej.builtin;

import ij.IJ;
import ij.ImagePlus;
import ij.process.ImageProcessor;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;

/** Compares our work with that of an ImageJ whose filters we have not read, on a small sample. */
final class Trial {
  /** In the form of IJ.getFullVersion, which Fiji leaves alone. A release is build 99. */
  private static final String OLDEST_KNOWN = "1.54p99";

  private static final String NEWEST_KNOWN = "1.54t99";

  static final String UNREAD = "We have not read this version's command.";

  private Trial() {}

  static boolean isNeeded() {
    String version = IJ.getFullVersion();
    return version.compareTo(OLDEST_KNOWN) < 0 || version.compareTo(NEWEST_KNOWN) > 0;
  }

  /** Both filters work in place, on a plane with the type of this one, and its LUT's direction. */
  static boolean agreeOnPlane(
      ImageProcessor like,
      Consumer<ImageProcessor> ours,
      Consumer<ImageProcessor> builtIn,
      Outcomes outcomes) {
    return agree(
        like.getBitDepth(),
        new int[] {53, 47, 1, 1, 1},
        sample -> ours.accept(planeLike(like, sample)),
        sample -> builtIn.accept(planeLike(like, sample)),
        outcomes);
  }

  private static ImageProcessor planeLike(ImageProcessor like, ImagePlus sample) {
    ImageProcessor plane = sample.getProcessor();
    if (plane.isInvertedLut() != like.isInvertedLut()) {
      plane.invertLut();
    }
    return plane;
  }

  /** Both filters work in place, on an image with the type and the axes of this one. */
  static boolean agreeOnStack(
      ImagePlus like, Consumer<ImagePlus> ours, Consumer<ImagePlus> builtIn, Outcomes outcomes) {
    int[] size = {17, 13, 2, 5, 3};
    int[] limits = like.getDimensions();
    Arrays.setAll(size, axis -> Math.min(size[axis], limits[axis]));
    return agree(like.getBitDepth(), size, ours, builtIn, outcomes);
  }

  private static boolean agree(
      int bitDepth,
      int[] size,
      Consumer<ImagePlus> ours,
      Consumer<ImagePlus> builtIn,
      Outcomes outcomes) {
    boolean same =
        Arrays.deepEquals(outcome(ours, bitDepth, size), outcome(builtIn, bitDepth, size));
    if (!same && !IJ.escapePressed()) {
      outcomes.failed("ImageJ " + IJ.getVersion() + " gives other pixels than we would.");
    }
    return same;
  }

  private static Object[] outcome(Consumer<ImagePlus> filter, int bitDepth, int[] size) {
    ImagePlus sample = noise(bitDepth, size);
    filter.accept(sample);
    return new Object[] {sample.getDimensions(), Shortcut.planesOf(sample.getStack()).toArray()};
  }

  private static ImagePlus noise(int bitDepth, int[] size) {
    ImagePlus image = IJ.createImage("", size[0], size[1], size[2] * size[3] * size[4], bitDepth);
    Random random = new Random(1);
    for (int n = 1; n <= image.getStackSize(); n++) {
      ImageProcessor plane = image.getStack().getProcessor(n);
      for (int i = 0; i < plane.getPixelCount(); i++) {
        plane.set(i, bitDepth == 32 ? Float.floatToIntBits(random.nextFloat()) : random.nextInt());
      }
    }
    image.setDimensions(size[2], size[3], size[4]);
    image.setOpenAsHyperStack(true);
    return image;
  }
}
