package gpufilters.imagej.builtin;

import gpufilters.filters.Convolve;
import gpufilters.filters.Filters;
import gpufilters.graph.Mask;
import gpufilters.options.Options;
import gpufilters.syntax.Limits;
import ij.ImagePlus;
import ij.plugin.filter.Convolver;
import ij.plugin.filter.PlugInFilterRunner;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import java.util.function.Supplier;

/** ImageJ's Convolve, with our engines under its own dialog for whole weights on whole pixels. */
public final class FastConvolver extends Convolver {
  /** Up to this total of absolute weights, every engine's integer sum is exact. */
  private static final double LARGEST_TOTAL = 1 << 22;

  /** The dialog's kernel is private, but running on this plane passes it to convolve. */
  private final FloatProcessor probe = new FloatProcessor(1, 1);

  private final PlaneShortcut shortcut = new PlaneShortcut();

  private int reach;

  /** Null until the dialog has closed, and if ImageJ is to do the work. */
  private volatile Supplier<Options> filter;

  @Override
  public int showDialog(ImagePlus image, String command, PlugInFilterRunner runner) {
    int flags = super.showDialog(image, command, runner);
    if ((flags & DONE) == 0 && image.getBitDepth() != 32 && PlaneShortcut.isLarge(image)) {
      super.run(probe);
    }
    return filter == null ? flags : PlaneShortcut.withoutConversion(flags);
  }

  @Override
  public boolean convolve(ImageProcessor plane, float[] kernel, int width, int height) {
    if (!probe.equals(plane)) {
      return super.convolve(plane, kernel, width, height);
    }
    if (kernel != null && kernel.length == width * height && isSmallAndWhole(kernel)) {
      Mask mask = new Mask(width, height, 1, kernel);
      boolean normalizes = normalizes();
      reach = Math.max(width, height) / 2;
      filter =
          () -> {
            Limits.checkMask(width, height, 1);
            return Options.of(Filters.CONVOLVE)
                .with(Convolve.MASK, mask)
                .with(Convolve.NORMALIZE, normalizes);
          };
    }
    return true;
  }

  private static boolean isSmallAndWhole(float[] kernel) {
    double total = 0;
    for (float weight : kernel) {
      if (weight != Math.rint(weight)) {
        return false;
      }
      total += Math.abs(weight);
    }
    return total <= LARGEST_TOTAL;
  }

  /** The checkbox has no getter, but a kernel of 2 doubles a pixel only if it is off. */
  private boolean normalizes() {
    FloatProcessor one = new FloatProcessor(1, 1, new float[] {1});
    convolveFloat1D(one, new float[] {2}, 1, 1);
    return one.getf(0) == 1;
  }

  @Override
  public void run(ImageProcessor plane) {
    if (filter == null || plane instanceof FloatProcessor) {
      super.run(plane);
    } else if (!shortcut.filterLikeFloat(plane, reach, filter, this::runBuiltIn)) {
      runBuiltIn(plane);
    }
  }

  private void runBuiltIn(ImageProcessor plane) {
    PlaneShortcut.runOnFloats(plane, super::run);
  }
}
