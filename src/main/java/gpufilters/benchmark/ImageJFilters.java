package gpufilters.benchmark;

import gpufilters.Shape;
import gpufilters.engine.Parallel;
import ij.ImagePlus;
import ij.ImageStack;
import ij.Prefs;
import ij.plugin.Filters3D;
import ij.plugin.GaussianBlur3D;
import ij.plugin.filter.Convolver;
import ij.plugin.filter.RankFilters;
import ij.process.Blitter;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import java.util.List;

/**
 * ImageJ's own filters, from an image to a new one, threaded as its menu commands thread them. The
 * commands themselves would need dialogs, and would take the user's Undo.
 */
public final class ImageJFilters {
  /** Below this work per plane, ImageJ's rank filters give each thread whole planes. */
  private static final double SMALL_PLANE_WORK = 1e6;

  private ImageJFilters() {}

  /** ImageJ has no square windows, and no masks in 3D. */
  public static boolean has(TimedStep step) {
    return step.kind() == TimedStep.Kind.GAUSSIAN
        || (step.kind() == TimedStep.Kind.CONVOLVE && step.sizeZ() == 0)
        || step.shape() != Shape.SQUARE;
  }

  public static ImagePlus apply(ImagePlus image, List<TimedStep> steps) {
    ImageStack stack = image.getStack();
    for (TimedStep step : steps) {
      ImageStack filtered = filter(stack, step);
      stack = step.subtracts() ? difference(stack, filtered) : filtered;
    }
    return new ImagePlus(image.getTitle(), stack);
  }

  /** The step without its subtraction. */
  public static ImageStack filter(ImageStack input, TimedStep step) {
    boolean median = step.kind() == TimedStep.Kind.MEDIAN;
    if (step.shape() == Shape.ELLIPSOID) {
      float radius = (float) step.size();
      int filter = median ? Filters3D.MEDIAN : Filters3D.MEAN;
      return Filters3D.filter(input, filter, radius, radius, (float) step.sizeZ());
    }
    ImageStack output = input.duplicate();
    if (step.kind() == TimedStep.Kind.GAUSSIAN) {
      GaussianBlur3D.blur(new ImagePlus("", output), step.size(), step.size(), step.sizeZ());
    } else if (step.kind() == TimedStep.Kind.CONVOLVE) {
      int bands = input.size() == 1 ? Math.min(Prefs.getThreads(), input.getHeight()) : 1;
      Parallel.forEach(
          input.size(),
          Prefs.getThreads(),
          z -> convolve(input.getProcessor(z + 1), output.getProcessor(z + 1), step, bands));
    } else {
      rank(output, step.size(), median ? RankFilters.MEDIAN : RankFilters.MEAN);
    }
    return output;
  }

  /** Runs one of the RankFilters on the stack itself. */
  public static void rank(ImageStack stack, double radius, int filter) {
    int threads = Prefs.getThreads();
    boolean sums = filter == RankFilters.MEAN || filter == RankFilters.VARIANCE;
    double perPixel = radius * (filter == RankFilters.MEDIAN ? 0.5 * radius : sums ? 0.5 : 1);
    boolean byPlane =
        perPixel * stack.getWidth() * stack.getHeight() < SMALL_PLANE_WORK
            && stack.size() >= 2 * threads;
    // A RankFilters takes its thread count from the preferences, when it is made.
    Prefs.setThreads(byPlane ? 1 : threads);
    RankFilters filters = new RankFilters();
    Prefs.setThreads(threads);
    Parallel.forEach(
        stack.size(),
        byPlane ? threads : 1,
        z -> filters.rank(stack.getProcessor(z + 1), radius, filter));
  }

  private static void convolve(
      ImageProcessor input, ImageProcessor output, TimedStep step, int bands) {
    Object original = input.toFloat(0, null).getPixels();
    FloatProcessor sums = output.toFloat(0, null);
    float[] weights = step.weights();
    int width = input.getWidth();
    int height = input.getHeight();
    Parallel.forEach(
        bands,
        band -> {
          FloatProcessor part = new FloatProcessor(width, height, (float[]) sums.getPixels(), null);
          part.setSnapshotPixels(original);
          int top = height * band / bands;
          part.setRoi(0, top, width, height * (band + 1) / bands - top);
          new Convolver().convolveFloat(part, weights, (int) step.size(), (int) step.size());
        });
    output.setPixels(0, sums);
  }

  private static ImageStack difference(ImageStack minuend, ImageStack subtrahend) {
    ImageStack difference = minuend.duplicate();
    for (int n = 1; n <= difference.size(); n++) {
      difference.getProcessor(n).copyBits(subtrahend.getProcessor(n), 0, 0, Blitter.SUBTRACT);
    }
    return difference;
  }
}
