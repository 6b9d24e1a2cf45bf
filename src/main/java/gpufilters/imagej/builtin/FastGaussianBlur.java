package gpufilters.imagej.builtin;

import gpufilters.Filter;
import ij.plugin.filter.GaussianBlur;
import ij.process.ImageProcessor;

/** ImageJ's Gaussian Blur, with our engines under its own dialog. */
public final class FastGaussianBlur extends GaussianBlur {
  @Override
  public void blurGaussian(ImageProcessor plane, double sigmaX, double sigmaY, double accuracy) {
    // In a selection, ImageJ shifts its grid and can write outside the selection.
    boolean identical = sigmaX > 0 && sigmaY > 0 && PlaneShortcut.isWhole(plane);
    if (!identical
        || !PlaneShortcut.filterLikeFloat(plane, 0, () -> Filter.gaussian(sigmaX, sigmaY, 0))) {
      super.blurGaussian(plane, sigmaX, sigmaY, accuracy);
    }
  }
}
