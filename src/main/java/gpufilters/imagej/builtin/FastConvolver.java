package gpufilters.imagej.builtin;

import gpufilters.filters.Convolve;
import gpufilters.filters.Filters;
import gpufilters.graph.Mask;
import gpufilters.graph.OrderedSum;
import gpufilters.image.Axis;
import gpufilters.options.Options;
import gpufilters.syntax.Limits;
import ij.ImagePlus;
import ij.plugin.filter.Convolver;
import ij.plugin.filter.PlugInFilterRunner;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** ImageJ's Convolve, with our engines under its own dialog. */
public final class FastConvolver extends Convolver {
  /** Up to this total of absolute weights, every engine's integer sum is exact. */
  private static final double LARGEST_TOTAL = 1 << 22;

  /** Within these, no product or result of ordinary pixels is subnormal or overflows. */
  private static final double SMALLEST_WEIGHT = 1e-9;

  private static final double LARGEST_WEIGHT = 1e7;
  private static final double SMALLEST_SCALE = 1e-9;

  /** The dialog's kernel is private, but running on this plane passes it to convolve. */
  private final FloatProcessor probe = new FloatProcessor(1, 1);

  private final PlaneShortcut shortcut = new PlaneShortcut("Convolve");

  /** Null until the dialog has closed, and if ImageJ is to do the work. */
  private volatile Work work;

  /** Null unless the dialog has closed on a mask that ImageJ can use. */
  private Mask mask;

  @Override
  public int showDialog(ImagePlus image, String command, PlugInFilterRunner runner) {
    int flags = shortcut.plan(image, super.showDialog(image, command, runner));
    if ((flags & DONE) == 0) {
      super.run(probe);
    }
    if (mask != null) {
      boolean normalizes = normalizes();
      Work sum = digits -> options(image.getBitDepth() == 32, normalizes);
      work = shortcut.looksPromising(sum) ? sum : null;
    }
    return work == null ? flags : PlaneShortcut.withoutConversion(flags);
  }

  @Override
  public void setNPasses(int passes) {
    super.setNPasses(passes);
    shortcut.begin();
  }

  @Override
  public boolean convolve(ImageProcessor plane, float[] kernel, int width, int height) {
    if (!probe.equals(plane)) {
      return super.convolve(plane, kernel, width, height);
    }
    if (kernel != null && kernel.length == width * height && width % 2 == 1 && height % 2 == 1) {
      mask = new Mask(width, height, 1, kernel);
    }
    return true;
  }

  private Options options(boolean onFloats, boolean normalizes) {
    Limits.checkMask(mask.size(Axis.X), mask.size(Axis.Y), 1);
    float[] weights = mask.weights();
    Supplier<DoubleStream> sizes =
        () -> IntStream.range(0, weights.length).mapToDouble(i -> Math.abs(weights[i]));
    if (!onFloats
        && sizes.get().allMatch(size -> size % 1 == 0)
        && sizes.get().sum() <= LARGEST_TOTAL) {
      return Options.of(Filters.CONVOLVE)
          .with(Convolve.MASK, mask)
          .with(Convolve.NORMALIZE, normalizes);
    }
    double scale = normalizes ? getScale(weights) : 1;
    Work.require(
        sizes
                .get()
                .allMatch(size -> size == 0 || (size >= SMALLEST_WEIGHT && size <= LARGEST_WEIGHT))
            && Math.abs(scale) >= SMALLEST_SCALE,
        "The mask has weights outside 1e-9 to 1e7, or their sum is over 1e9.");
    return Work.graph("convolve", false, (step, input) -> OrderedSum.inDouble(input, mask, scale));
  }

  /** The checkbox has no getter, but a kernel of 2 doubles a pixel only if it is off. */
  private boolean normalizes() {
    FloatProcessor one = new FloatProcessor(1, 1, new float[] {1});
    convolveFloat1D(one, new float[] {2}, 1, 1);
    return one.getf(0) == 1;
  }

  @Override
  public void run(ImageProcessor plane) {
    if (work == null) {
      super.run(plane);
    } else if (plane instanceof FloatProcessor) {
      shortcut.filter(plane, work, this::runBuiltIn);
    } else {
      shortcut.filterLikeFloat(plane, work, this::runBuiltIn);
    }
  }

  private void runBuiltIn(ImageProcessor plane) {
    PlaneShortcut.runOnFloats(plane, super::run);
  }
}
