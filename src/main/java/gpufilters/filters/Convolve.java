package gpufilters.filters;

import gpufilters.FilterException;
import gpufilters.graph.Correlation;
import gpufilters.graph.Mask;
import gpufilters.graph.Node;
import gpufilters.image.Axis;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import gpufilters.options.Options;
import gpufilters.options.Rescaling;
import gpufilters.options.Step;
import gpufilters.syntax.Limits;
import gpufilters.syntax.MaskParser;
import gpufilters.syntax.MaskText;
import java.util.Arrays;
import java.util.stream.Stream;

/** ImageJ's Convolve, with a mask that is typed, in a file or in an open image. */
public final class Convolve extends FilterKind {
  public static final Key<Mask> MASK =
      new Key<>(
          "mask",
          Key.Kind.MASK,
          "Mask",
          "Rows of weights, ended by newlines or semicolons.",
          MaskParser::parse,
          MaskText::oneLine);
  public static final Key<String> MASK_FILE =
      Key.text("mask_file", "Mask file", "A text file that holds the mask.");
  public static final Key<String> MASK_IMAGE =
      Key.text(
          "mask_image",
          "Mask image",
          "Title of an open image to use as mask.",
          Key.Trait.NEEDS_IMAGEJ);
  public static final Key<Boolean> NORMALIZE =
      Key.toggle("normalize", "Normalize", "Divide by the sum of the weights, unless it is 0.");
  public static final Key<Boolean> FLIP =
      Key.toggle("flip", "Flip mask", "Reverse the mask on every axis: a true convolution.");

  /** Weights that were typed with few digits rarely add up to exactly 1. */
  private static final double GAIN_TOLERANCE = 0.01;

  Convolve() {
    super(
        "convolve",
        "Convolve",
        "Sums each pixel's neighbours under a mask of weights.",
        "mask=[1 2 1; 2 4 2; 1 2 1] normalize",
        MASK,
        MASK_FILE,
        MASK_IMAGE,
        NORMALIZE,
        FLIP);
  }

  /** A checked copy of the weights {@code planes[z][y][x]}. */
  public static Mask maskOf(float[][][] planes) {
    int height = planes.length == 0 ? 0 : planes[0].length;
    int width = height == 0 ? 0 : planes[0][0].length;
    Limits.checkMask(width, height, planes.length);
    float[] weights = new float[width * height * planes.length];
    int next = 0;
    for (float[][] plane : planes) {
      if (plane.length != height || Arrays.stream(plane).anyMatch(row -> row.length != width)) {
        throw new FilterException("The mask is ragged. Make all rows and planes equally long.");
      }
      for (float[] row : plane) {
        for (float weight : row) {
          if (!Float.isFinite(weight)) {
            throw new FilterException("The mask holds " + weight + ". Use finite weights.");
          }
          weights[next++] = weight;
        }
      }
    }
    return new Mask(width, height, planes.length, weights);
  }

  /** ImageJ's Convolve calls its mask text1. */
  @Override
  protected String canonical(String name) {
    return name.equalsIgnoreCase("text1") ? MASK.name() : name;
  }

  @Override
  protected void check(Options options) {
    if (Stream.of(MASK, MASK_FILE, MASK_IMAGE).filter(options::has).count() != 1) {
      throw new FilterException(
          "Convolve needs exactly one of mask, mask_file and mask_image,"
              + " such as mask=[1 2 1; 2 4 2; 1 2 1].");
    }
  }

  @Override
  protected boolean spansPlanes(Options options) {
    return options.has(MASK) && options.get(MASK).size(Axis.Z) > 1;
  }

  @Override
  protected Node apply(Step step, Node input) {
    Options options = step.options();
    Mask mask = options.has(FLIP) ? options.get(MASK).flipped() : options.get(MASK);
    Correlation result = new Correlation(input, step.outside(input), mask, options.has(NORMALIZE));
    step.rescales(Rescaling.Cause.MASK, Math.abs(result.gain() - 1) < GAIN_TOLERANCE);
    return result;
  }
}
