package gpufilters.imagej.builtin;

import gpufilters.filters.Filters;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import ij.plugin.filter.GaussianBlur;
import ij.process.ImageProcessor;
import java.util.function.Consumer;

/** ImageJ's Gaussian Blur, with our engines under its own dialog. */
public final class FastGaussianBlur extends GaussianBlur {
  private final PlaneShortcut shortcut = new PlaneShortcut();

  @Override
  public void blurGaussian(ImageProcessor plane, double sigmaX, double sigmaY, double accuracy) {
    // In a selection, ImageJ shifts its grid and can write outside the selection.
    boolean identical = sigmaX > 0 && sigmaY > 0 && PlaneShortcut.isWhole(plane);
    Consumer<ImageProcessor> builtIn = any -> super.blurGaussian(any, sigmaX, sigmaY, accuracy);
    if (!identical
        || !shortcut.filterLikeFloat(plane, 0, () -> options(sigmaX, sigmaY, 0), builtIn)) {
      builtIn.accept(plane);
    }
  }

  static Options options(double x, double y, double z) {
    return Options.of(Filters.GAUSSIAN)
        .with(Keys.SIGMA, x)
        .with(Keys.SIGMA_Y, y)
        .with(Keys.SIGMA_Z, z);
  }
}
