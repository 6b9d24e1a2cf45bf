package gpufilters.options;

import gpufilters.Border;
import gpufilters.FilterException;
import gpufilters.filter.Correlation;
import gpufilters.filter.Mask;
import gpufilters.filter.Operation;
import gpufilters.filter.Operations;
import gpufilters.filter.Outside;
import gpufilters.filter.Reduction;
import gpufilters.filter.Selection;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.Locale;

/** Turns one filter's options into its operation. */
final class Step {
  /** Weights that were typed with few digits rarely add up to exactly 1. */
  private static final double GAIN_TOLERANCE = 0.01;

  private final Options options;
  private final Sizes sizes;
  private final Outside outside;

  Step(Options options, Region bounds, double[] voxelSize) {
    this.options = options;
    sizes = new Sizes(options, voxelSize);
    Border border = Border.valueOf(options.text(Keys.BORDER.key()).toUpperCase(Locale.ROOT));
    outside = new Outside(bounds, border, (float) options.number(Keys.BORDER_VALUE));
  }

  /** The filter on pixels of this type, subtracted from them if that was asked for. */
  Operation operation(PixelType input, boolean rgb) {
    PixelType type = options.kind() == FilterKind.DOG ? PixelType.FLOAT32 : input;
    checkBorderValue(type);
    Operation filter = filter(type, rgb && type.isInteger());
    if (options.has(Keys.SUBTRACT)) {
      filter = Operations.subtractFromInput(filter);
    }
    return type == input ? filter : Operations.then(Operations.toFloat(input), filter);
  }

  private Operation filter(PixelType type, boolean rgb) {
    switch (options.kind()) {
      case GAUSSIAN:
        return Operations.gaussian(type, outside, sigmas(Keys.SIGMA, Keys.SIGMA_Z), rgb);
      case BOX:
        return new Reduction(type, outside, sizes.window(), Reduction.Kind.MEAN);
      case MEDIAN:
        return Selection.of(type, outside, sizes.window(), 50);
      case MINIMUM:
        return Selection.of(type, outside, sizes.window(), 0);
      case MAXIMUM:
        return Selection.of(type, outside, sizes.window(), 100);
      case PERCENTILE:
        return Selection.of(type, outside, sizes.window(), options.number(Keys.PERCENTILE));
      case CONVOLVE:
        Mask mask = (Mask) options.value(Keys.MASK);
        Mask applied = options.has(Keys.FLIP) ? mask.flipped() : mask;
        return new Correlation(type, outside, applied, options.has(Keys.NORMALIZE));
      case DOG:
        return Operations.differenceOfGaussians(
            type, outside, sigmas(Keys.SIGMA, Keys.SIGMA_Z), sigmas(Keys.SIGMA2, Keys.SIGMA2_Z));
      case UNSHARP:
        double[] sigmas = sigmas(Keys.SIGMA, Keys.SIGMA_Z);
        float weight = (float) options.number(Keys.WEIGHT);
        return Operations.unsharp(type, outside, sigmas[0], sigmas[1], weight);
      default:
        throw new IllegalStateException(options.kind() + " is no single filter");
    }
  }

  private double[] sigmas(Parameter inPlane, Parameter acrossPlanes) {
    return sizes.sigmas(inPlane, Keys.SIGMA_Y, acrossPlanes);
  }

  private void checkBorderValue(PixelType type) {
    double value = options.number(Keys.BORDER_VALUE);
    if (type.isInteger() && (value != Math.rint(value) || value < 0 || value > type.maxLevel())) {
      throw new FilterException(
          "border_value is "
              + Numbers.format(value)
              + ", but this image holds whole numbers from 0 to "
              + type.maxLevel()
              + ". Use one of those, or add output=32-bit.");
    }
  }

  /** Whether this step's mask leaves a flat area about as bright as it was. */
  boolean hasUnitGain() {
    Mask mask = (Mask) options.value(Keys.MASK);
    double sum = 0;
    for (float weight : mask.weights()) {
      sum += weight;
    }
    boolean normalize = options.has(Keys.NORMALIZE);
    double gain = sum * new Correlation(PixelType.FLOAT32, outside, mask, normalize).scale();
    return Math.abs(gain - 1) < GAIN_TOLERANCE;
  }

  String note() {
    return sizes.roundingNote();
  }
}
