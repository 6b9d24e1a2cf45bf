package gpufilters.imagej.builtin;

import gpufilters.filters.Filters;
import gpufilters.filters.Unsharp;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import ij.ImagePlus;
import ij.plugin.filter.PlugInFilterRunner;
import ij.plugin.filter.UnsharpMask;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;

/** ImageJ's Unsharp Mask, with our engines under its own dialog. */
public final class FastUnsharpMask extends UnsharpMask {
  /** The dialog's values are private, but running on this plane passes them to sharpenFloat. */
  private final FloatProcessor probe = new FloatProcessor(1, 1);

  private final PlaneShortcut shortcut = new PlaneShortcut("Unsharp Mask");

  /** Null until the dialog has closed, and if ImageJ is to do the work. */
  private volatile Work work;

  private Work probed;

  @Override
  public int showDialog(ImagePlus image, String command, PlugInFilterRunner runner) {
    int flags = shortcut.plan(image, super.showDialog(image, command, runner));
    boolean hasArea = image.getRoi() != null && image.getRoi().isArea();
    if ((flags & DONE) == 0 && shortcut.outcomes().holds(!hasArea, PlaneShortcut.IN_SELECTION)) {
      super.run(probe);
      work = shortcut.looksPromising(probed) ? probed : null;
    }
    return work == null ? flags : PlaneShortcut.withoutConversion(flags);
  }

  @Override
  public void setNPasses(int passes) {
    super.setNPasses(passes);
    shortcut.begin();
  }

  @Override
  public void sharpenFloat(FloatProcessor plane, double sigma, float weight) {
    if (!probe.equals(plane)) {
      super.sharpenFloat(plane, sigma, weight);
      return;
    }
    probed =
        digits -> {
          Work.require(sigma > 0 && weight > 0 && weight < 1, Work.NO_SIZE);
          return Options.of(Filters.UNSHARP)
              .with(Keys.SIGMA, sigma)
              .with(Unsharp.WEIGHT, (double) weight);
        };
  }

  @Override
  public void run(ImageProcessor plane) {
    if (work == null) {
      super.run(plane);
    } else if (shortcut.isOnStack()
        || shortcut.outcomes().holds(!lacksRange(plane), PlaneShortcut.LACKS_RANGE)) {
      shortcut.filterLikeFloat(plane, work, this::runBuiltIn);
    } else {
      runBuiltIn(plane);
    }
  }

  private void runBuiltIn(ImageProcessor plane) {
    PlaneShortcut.runOnFloats(plane, super::run);
  }

  /**
   * ImageJ gives a 32-bit plane with no display range that of the blur, which we never see. Asking
   * the plane itself would make it find a range, so a blank twin is asked.
   */
  private static boolean lacksRange(ImageProcessor plane) {
    if (!(plane instanceof FloatProcessor)) {
      return false;
    }
    ImageProcessor twin = (ImageProcessor) plane.clone();
    twin.setPixels(new float[plane.getPixelCount()]);
    return twin.getMin() == 0 && twin.getMax() == 0;
  }
}
