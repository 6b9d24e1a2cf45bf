package gpufilters.bench;

import gpufilters.benchmark.Comparison;
import gpufilters.benchmark.TimedStep;
import ij.ImagePlus;
import java.util.List;

/**
 * Checks each output of one case: samples against the oracle, and every pixel against ImageJ's
 * output or, failing that, against the first output.
 */
final class Checker {
  private final SpotChecks samples;
  private final Comparison comparison;
  private ImagePlus reference;

  /** ImageJ's output is null if it was not computed. */
  Checker(ImagePlus input, List<TimedStep> steps, ImagePlus fromImageJ) {
    samples = new SpotChecks(input, steps);
    comparison = new Comparison(steps, fromImageJ == null ? "the first run" : "ImageJ");
    reference = fromImageJ;
  }

  /** Throws a FilterException if a pixel is wrong. */
  void check(ImagePlus output) {
    samples.check(output);
    if (reference == null) {
      reference = output;
    }
    comparison.check(output, reference);
  }
}
