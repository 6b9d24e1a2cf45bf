package gpufilters.imagej.builtin;

import gpufilters.filters.Filters;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import ij.ImagePlus;
import ij.plugin.filter.GaussianBlur;
import ij.plugin.filter.PlugInFilterRunner;
import ij.process.ImageProcessor;

/** ImageJ's Gaussian Blur, with our engines under its own dialog. */
public final class FastGaussianBlur extends GaussianBlur {
  private final PlaneShortcut shortcut = new PlaneShortcut("Gaussian Blur");

  @Override
  public int showDialog(ImagePlus image, String command, PlugInFilterRunner runner) {
    return shortcut.plan(image, super.showDialog(image, command, runner));
  }

  @Override
  public void setNPasses(int passes) {
    super.setNPasses(passes);
    shortcut.begin();
  }

  @Override
  public void blurGaussian(ImageProcessor plane, double sigmaX, double sigmaY, double accuracy) {
    Work work =
        digits -> {
          Work.require(sigmaX > 0 && sigmaY > 0, Work.NO_SIZE);
          Work.require(PlaneShortcut.isWhole(plane), PlaneShortcut.IN_SELECTION);
          return options(sigmaX, sigmaY, 0);
        };
    shortcut.filterLikeFloat(plane, work, any -> super.blurGaussian(any, sigmaX, sigmaY, accuracy));
  }

  static Options options(double x, double y, double z) {
    return Options.of(Filters.GAUSSIAN)
        .with(Keys.SIGMA, x)
        .with(Keys.SIGMA_Y, y)
        .with(Keys.SIGMA_Z, z);
  }
}
