package gpufilters.bench;

import gpufilters.benchmark.Comparison;
import gpufilters.benchmark.Step;
import ij.ImagePlus;
import java.util.List;

/**
 * Checks each output of one case: samples against the oracle, and every pixel against ImageJ's
 * output or, failing that, against the first output.
 */
final class Checker {
  private final Samples samples;
  private final Comparison comparison;
  private ImagePlus reference;

  /** ImageJ's output is null if it was not computed. */
  Checker(ImagePlus input, List<Step> steps, ImagePlus fromImageJ) {
    samples = new Samples(input, steps);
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
