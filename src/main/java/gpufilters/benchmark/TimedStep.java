package gpufilters.benchmark;

import gpufilters.Shape;
import gpufilters.filters.Background;
import gpufilters.filters.Chain;
import gpufilters.filters.Convolve;
import gpufilters.filters.Filters;
import gpufilters.graph.Mask;
import gpufilters.image.Axis;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.syntax.OptionScanner;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One filter, described so that every contestant can run it. The text is that of a chain step, with
 * whole radii. A mask is {@code convolve side=5}, optionally with a {@code side_z} for its depth
 * and then a {@code seed} for other weights.
 */
public final class TimedStep {
  /** The filters that are timed. */
  public enum Kind {
    GAUSSIAN,
    BOX,
    MEDIAN,
    CONVOLVE,
    MEAN,
    VARIANCE,
    OPENING,
    CLOSING,
    TOPHAT,
    OUTLIERS,
    BACKGROUND,
    EDGES,
    LOG,
    GRADIENT,
    HESSIAN
  }

  private static final Pattern MASK =
      Pattern.compile("side=(\\d+)(?: side_z=(\\d+))?(?: seed=(-?\\d+))?");

  private final String text;
  private final Options options;

  public TimedStep(String text) {
    this.text = text.trim();
    Matcher mask = MASK.matcher(text);
    Mask weights = mask.find() ? randomMask(mask.group(1), mask.group(2), mask.group(3)) : null;
    OptionScanner scanner = new OptionScanner(mask.replaceFirst("normalize"), word -> false);
    Options read = Options.read(Filters.named(scanner.nextStepName()), scanner);
    options = (weights == null ? read : read.with(Convolve.MASK, weights)).check();
    List<Key<?>> known =
        Arrays.asList(
            sizeKey(), depthKey(), Keys.SHAPE, Keys.SUBTRACT, Convolve.MASK, Convolve.NORMALIZE);
    boolean whole = size() == Math.rint(size()) && sizeZ() == Math.rint(sizeZ());
    if (!options.without(known.toArray(new Key<?>[0])).toText().isEmpty()
        || !(whole || options.takes(Keys.SIGMA))) {
      throw new IllegalArgumentException(
          "\"" + this.text + "\" has a key or size that is not timed");
    }
  }

  /**
   * It has no symmetry or zeros for a contestant to exploit, and it is positive, so that the pixel
   * contract's bound is relative to the result.
   */
  private static Mask randomMask(String sideText, String depthText, String seed) {
    int side = Integer.parseInt(sideText);
    int depth = depthText == null ? 1 : Integer.parseInt(depthText);
    SplittableRandom random = new SplittableRandom(seed == null ? 0 : Long.parseLong(seed));
    float[] weights = new float[side * side * depth];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = (float) random.nextDouble(0.1, 1);
    }
    return new Mask(side, side, depth, weights);
  }

  public Kind kind() {
    return Kind.valueOf(options.kind().shortName().toUpperCase(Locale.ROOT));
  }

  private Key<Double> sizeKey() {
    Key<Double> radius = kind() == Kind.BACKGROUND ? Background.ROLLING : Keys.RADIUS;
    return options.takes(Keys.SIGMA) ? Keys.SIGMA : radius;
  }

  private Key<Double> depthKey() {
    return options.takes(Keys.SIGMA) ? Keys.SIGMA_Z : Keys.RADIUS_Z;
  }

  /** The sigma, the radius or the mask's side. */
  public double size() {
    if (kind() == Kind.CONVOLVE) {
      return options.get(Convolve.MASK).size(Axis.X);
    }
    return kind() == Kind.EDGES ? 1 : options.get(sizeKey());
  }

  /** The same along z, or 0 for a filter in 2D. */
  public double sizeZ() {
    if (kind() == Kind.CONVOLVE) {
      int depth = options.get(Convolve.MASK).size(Axis.Z);
      return depth == 1 ? 0 : depth;
    }
    return options.has(depthKey()) ? options.get(depthKey()) : 0;
  }

  public Shape shape() {
    Shape named = options.takes(Keys.SHAPE) ? options.get(Keys.SHAPE) : Shape.SQUARE;
    return named == Shape.DISC && sizeZ() > 0 ? Shape.ELLIPSOID : named;
  }

  public boolean subtracts() {
    return options.has(Keys.SUBTRACT);
  }

  public float[] weights() {
    return options.get(Convolve.MASK).weights();
  }

  /** The steps as one filter of ours. A null device is the saved one. */
  public static Options toOptions(List<TimedStep> steps, String device) {
    List<Options> all = steps.stream().map(step -> step.options).collect(Collectors.toList());
    return (all.size() == 1 ? all.get(0) : Chain.of(all)).with(Keys.DEVICE, device);
  }

  /** False for the sums, whose 32-bit pixels the pixel contract promises only to be close. */
  public boolean isExactInFloat() {
    return kind() != Kind.BOX && kind() != Kind.MEAN && kind() != Kind.CONVOLVE;
  }

  @Override
  public String toString() {
    return text;
  }
}
