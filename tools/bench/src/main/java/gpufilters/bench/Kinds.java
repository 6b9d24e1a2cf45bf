package gpufilters.bench;

import gpufilters.Shape;
import gpufilters.benchmark.TimedStep;
import gpufilters.benchmark.TimedStep.Kind;
import java.util.Set;

/** The groups of filters that the benchmark treats alike. */
final class Kinds {
  private static final Set<Kind> BASIC =
      Set.of(Kind.GAUSSIAN, Kind.BOX, Kind.MEDIAN, Kind.CONVOLVE);
  private static final Set<Kind> DERIVATIVES = Set.of(Kind.LOG, Kind.GRADIENT, Kind.HESSIAN);

  private Kinds() {}

  /** Only these are timed in chains, with subtract, and in CLIJ2, CuPy and OpenCV. */
  static boolean isBasic(TimedStep step) {
    return BASIC.contains(step.kind());
  }

  static boolean isDerivative(TimedStep step) {
    return DERIVATIVES.contains(step.kind());
  }

  /** Whether the result is 32-bit, whatever the input. */
  static boolean givesFloats(TimedStep step) {
    return isDerivative(step) || (step.kind() == Kind.VARIANCE && step.shape() == Shape.ELLIPSOID);
  }
}
