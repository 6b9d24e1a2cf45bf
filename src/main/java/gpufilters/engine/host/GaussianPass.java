package gpufilters.engine.host;

import gpufilters.Border;
import gpufilters.graph.Blur;
import gpufilters.graph.GaussianLine;
import gpufilters.graph.Outside;
import gpufilters.image.Region;

/** What the passes along and across rows share: the weights, and the rules for a line's ends. */
abstract class GaussianPass extends HostStep {
  /** A pixel is enlarged from this many samples. */
  static final int SAMPLES_PER_PIXEL = 4;

  final HostBlock input;
  final GaussianLine line;
  final float[] weights;
  final float rounding;

  /** How pixels are read: where tails stand for the outside ones, those count as zero. */
  final Outside outside;

  private final float[] tails;

  GaussianPass(HostBlock input, Blur blur, GaussianLine line, HostBlock output, Region target) {
    super(output, target);
    this.input = input;
    this.line = line;
    weights = line.weights();
    tails = line.tails();
    rounding = blur.rounding();
    outside =
        line.hasTails() && !line.shrinks()
            ? new Outside(blur.outside().image(), Border.ZERO, 0)
            : blur.outside();
  }

  @Override
  double cost() {
    return 4 + (double) weights.length / line.factor();
  }

  /** Whether a sample lies beyond the blurred line, and so is zero. */
  boolean isBeyond(int position) {
    return line.hasTails() && (position < 0 || position >= line.length());
  }

  boolean addsFirstTail(int position) {
    return line.hasTails() && position < tails.length;
  }

  /** ImageJ leaves out the outermost tail where both ends of the line are in reach. */
  boolean addsLastTail(int position) {
    int reach = addsFirstTail(position) ? tails.length - 1 : tails.length;
    return line.hasTails() && line.length() - 1 - position < reach;
  }

  float firstTail(int position) {
    return tails[position];
  }

  float lastTail(int position) {
    return tails[line.length() - 1 - position];
  }

  /** The distance from a pixel up to the next multiple of the factor. */
  int phase(int pixel) {
    return Math.floorMod(-pixel, line.factor());
  }
}
