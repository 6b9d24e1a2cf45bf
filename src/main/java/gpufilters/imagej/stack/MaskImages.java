package gpufilters.imagej.stack;

import gpufilters.FilterException;
import gpufilters.filters.Recipe;
import gpufilters.graph.Mask;
import gpufilters.image.Block;
import gpufilters.options.Options;
import gpufilters.syntax.Limits;
import ij.ImagePlus;
import ij.WindowManager;
import ij.process.FloatBlitter;

/** Reads the weights of {@code mask_image}, which only a running ImageJ has. */
public final class MaskImages {
  private MaskImages() {}

  /** The options with what they take from the running ImageJ. */
  public static Recipe recipe(Options options) {
    return new Recipe(options, MaskImages::read, FloatBlitter.divideByZeroValue);
  }

  /** The calibrated values of the open image with this title. A stack gives a 3D mask. */
  private static Mask read(String title) {
    ImagePlus image = WindowManager.getImage(title);
    if (image == null) {
      throw new FilterException(
          "mask_image names \"" + title + "\", but no open image has that title. Open it first.");
    }
    InputImage mask = new InputImage(image, false);
    if (mask.isRgb() || image.getNChannels() > 1 || image.getNDimensions() > 3) {
      throw new FilterException(
          "The mask image \"" + title + "\" must be one grey plane or stack. Duplicate that part.");
    }
    Limits.checkMask(image.getWidth(), image.getHeight(), mask.planes());
    int area = image.getWidth() * image.getHeight();
    float[] values = mask.values();
    float[] weights = new float[area * mask.planes()];
    for (int z = 0; z < mask.planes(); z++) {
      Block plane = Block.wrap(mask.layout().plane(z), mask.plane(z));
      for (int i = 0; i < area; i++) {
        float stored = plane.get(i);
        float weight = values == null ? stored : values[(int) stored];
        if (!Float.isFinite(weight)) {
          throw new FilterException(
              ("The mask image \"" + title + "\" holds " + weight)
                  + (" at x=" + i % image.getWidth() + ", y=" + i / image.getWidth())
                  + (" of plane " + (z + 1) + ". Give every weight a finite value."));
        }
        weights[z * area + i] = weight;
      }
    }
    return new Mask(image.getWidth(), image.getHeight(), mask.planes(), weights);
  }
}
