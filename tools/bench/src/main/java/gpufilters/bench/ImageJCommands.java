package gpufilters.bench;

import gpufilters.Shape;
import gpufilters.benchmark.ImageJFilters;
import gpufilters.benchmark.TimedStep;
import gpufilters.engine.Parallel;
import ij.ImagePlus;
import ij.ImageStack;
import ij.Prefs;
import ij.plugin.Filters3D;
import ij.plugin.filter.BackgroundSubtracter;
import ij.plugin.filter.RankFilters;
import java.util.List;

/** {@link ImageJFilters}, and the filters that the menu's quick benchmark has no use for. */
final class ImageJCommands {
  private ImageJCommands() {}

  static boolean has(TimedStep step) {
    return switch (step.kind()) {
      case LOG, GRADIENT, HESSIAN -> false;
      case BACKGROUND, EDGES -> true;
      case TOPHAT, OUTLIERS -> step.shape() == Shape.DISC;
      default -> ImageJFilters.has(step);
    };
  }

  static ImagePlus apply(ImagePlus image, List<TimedStep> steps) {
    return Kinds.isBasic(steps.get(0))
        ? ImageJFilters.apply(image, steps)
        : new ImagePlus(image.getTitle(), filter(image.getStack(), steps.get(0)));
  }

  /** The step without its subtraction. */
  static ImageStack filter(ImageStack input, TimedStep step) {
    if (Kinds.isBasic(step)) {
      return ImageJFilters.filter(input, step);
    }
    if (step.shape() == Shape.ELLIPSOID) {
      return in3D(input, step);
    }
    ImageStack stack = input.duplicate();
    switch (step.kind()) {
      case MEAN -> rank(stack, step, RankFilters.MEAN);
      case VARIANCE -> rank(stack, step, RankFilters.VARIANCE);
      case OPENING -> rank(stack, step, RankFilters.MIN, RankFilters.MAX);
      case CLOSING -> rank(stack, step, RankFilters.MAX, RankFilters.MIN);
      case TOPHAT -> rank(stack, step, RankFilters.TOP_HAT);
      case OUTLIERS -> rank(stack, step, RankFilters.OUTLIERS);
      case BACKGROUND -> roll(stack, step.size());
      case EDGES -> findEdges(stack);
      default -> throw new IllegalArgumentException("ImageJ has no " + step);
    }
    return stack;
  }

  private static void rank(ImageStack stack, TimedStep step, int... filters) {
    for (int filter : filters) {
      ImageJFilters.rank(stack, step.size(), filter);
    }
  }

  /** Subtract Background gives each thread whole planes. */
  private static void roll(ImageStack stack, double radius) {
    Parallel.forEach(
        stack.size(),
        Prefs.getThreads(),
        z ->
            new BackgroundSubtracter()
                .rollingBallBackground(
                    stack.getProcessor(z + 1), radius, false, false, false, true, true));
  }

  /** Find Edges runs on one thread. */
  private static void findEdges(ImageStack stack) {
    for (int n = 1; n <= stack.size(); n++) {
      stack.getProcessor(n).findEdges();
    }
  }

  private static ImageStack in3D(ImageStack input, TimedStep step) {
    List<Integer> filters =
        switch (step.kind()) {
          case MEAN -> List.of(Filters3D.MEAN);
          case VARIANCE -> List.of(Filters3D.VAR);
          case OPENING -> List.of(Filters3D.MIN, Filters3D.MAX);
          case CLOSING -> List.of(Filters3D.MAX, Filters3D.MIN);
          default -> throw new IllegalArgumentException("ImageJ has no " + step);
        };
    ImageStack stack = input;
    float radius = (float) step.size();
    for (int filter : filters) {
      stack = Filters3D.filter(stack, filter, radius, radius, (float) step.sizeZ());
    }
    return stack;
  }
}
