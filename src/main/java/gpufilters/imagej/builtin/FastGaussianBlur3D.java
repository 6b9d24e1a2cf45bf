package gpufilters.imagej.builtin;

import ij.ImagePlus;
import ij.plugin.GaussianBlur3D;
import java.util.Arrays;

/** ImageJ's Gaussian Blur 3D. */
public final class FastGaussianBlur3D extends Command3D {
  public FastGaussianBlur3D() {
    super(new GaussianBlur3D(), "sigma");
  }

  @Override
  String label(String argument) {
    return "Gaussian Blur 3D";
  }

  @Override
  boolean ask(String argument) throws NoSuchMethodException {
    return (Boolean) invoke(method("showDialog"));
  }

  @Override
  boolean filter(ImagePlus image, double[] sigmas, Shortcut engines) {
    boolean blurs =
        Arrays.stream(sigmas).allMatch(sigma -> sigma >= 0) && Arrays.stream(sigmas).sum() > 0;
    // A hyperstack with one slice is blurred through time, and any other stack as one volume.
    int channels = image.isHyperStack() ? image.getNChannels() : 1;
    boolean hasSlices = image.isHyperStack() && image.getNSlices() > 1;
    int depth = hasSlices ? image.getNSlices() : image.getStackSize() / channels;
    Work blur =
        digits -> {
          Work.require(blurs, Work.NO_SIZE);
          return FastGaussianBlur.options(sigmas[0], sigmas[1], sigmas[2]);
        };
    if (!engines.overwrite(image.getStack(), channels, depth, blur)) {
      return false;
    }
    image.deleteRoi();
    if (sigmas[2] > 0) {
      image.updateAndDraw();
    }
    return true;
  }

  @Override
  void filterByImageJ(ImagePlus image, double[] sigmas) {
    GaussianBlur3D.blur(image, sigmas[0], sigmas[1], sigmas[2]);
  }
}
