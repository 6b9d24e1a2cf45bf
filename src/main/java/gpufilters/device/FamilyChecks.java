package gpufilters.device;

import static gpufilters.image.PixelType.FLOAT32;
import static gpufilters.image.PixelType.UINT16;
import static gpufilters.image.PixelType.UINT8;

import gpufilters.Border;
import gpufilters.engine.opencl.Family;
import gpufilters.graph.Blur;
import gpufilters.graph.Brightness;
import gpufilters.graph.Correlation;
import gpufilters.graph.Eigenvalue;
import gpufilters.graph.Footprint;
import gpufilters.graph.Formula;
import gpufilters.graph.Input;
import gpufilters.graph.Mask;
import gpufilters.graph.Node;
import gpufilters.graph.OrderedSum;
import gpufilters.graph.Outside;
import gpufilters.graph.Pointwise;
import gpufilters.graph.Projection;
import gpufilters.graph.Reduction;
import gpufilters.graph.Relight;
import gpufilters.graph.RollingBall;
import gpufilters.graph.Selection;
import gpufilters.graph.Sobel;
import gpufilters.graph.Taps;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * The checks that reach each family's kernels, in several groups and across their tiles. Each costs
 * a compilation or two, so they are few. Arithmetic is checked in floats, which hide no rounding.
 */
public final class FamilyChecks {
  private static final Region PLANE = Region.ofSize(141, 135, 1);
  private static final Region VOLUME = Region.ofSize(67, 21, 6);
  private static final Outside EDGE = new Outside(PLANE, Border.NEAREST, 0);

  private FamilyChecks() {}

  public static List<Check> of(Family family) {
    switch (family) {
      case GAUSSIANS:
        return list(blur(2, 2));
      case LONG_GAUSSIANS:
        return list(blur(4, 8));
      case WIDE_GAUSSIANS:
        return list(blur(12, 0));
      case SMALL_FLOAT_MEDIANS:
        return list(median(FLOAT32, 2));
      case SMALL_MEDIANS:
        return list(median(UINT16, 2), rimmedMedian());
      case LARGE_FLOAT_MEDIANS:
        return list(median(FLOAT32, 10), median(FLOAT32, 40));
      case LARGE_MEDIANS:
        return list(median(UINT16, 10), median(UINT16, 40));
      case VARIANCES:
        return list(variance(UINT16), variance(FLOAT32));
      case EXACT_MEANS:
        return list(exactMean());
      case SMALL_WINDOWS:
        return list(mean(Footprint.disc(2, 2)));
      case LARGE_WINDOWS:
        return list(mean(Footprint.disc(10, 10)), mean(Footprint.disc(70, 70)));
      case MASKS:
        return list(mask(UINT16, 5, 5), mask(FLOAT32, 3, 19));
      case LARGE_MASKS:
        return largeMasks();
      case ORDERED_SUMS:
        return list(
            new Check(FLOAT32, OrderedSum.inDouble(plane(FLOAT32), weights(5, 3, false), 0.3)),
            new Check(FLOAT32, OrderedSum.inFloat(plane(FLOAT32), weights(3, 3, false), 0.3f, 0)));
      case ROLLING_BALLS:
        return list(new Check(FLOAT32, new RollingBall(plane(FLOAT32), 35, false, true, true)));
      case EDGES:
        return list(
            new Check(UINT16, new Sobel(plane(UINT16), EDGE)),
            new Check(FLOAT32, new Sobel(plane(FLOAT32), EDGE)));
      case DERIVATIVES:
        return list(new Check(FLOAT32, taps(taps(plane(FLOAT32), Axis.X, 1), Axis.Y, 2)));
      case EIGENVALUES:
        return list(eigenvalue());
      case COLOURS:
        return list(relit());
      case FORMULAS:
        return list(formula());
      case PROJECTIONS:
        return list(projection(Projection.Method.SUM), projection(Projection.Method.MEAN));
      case WRAPS:
        return list(wrapped());
      case LONG_LOOPS:
        return list(manyColumns());
      case CONVERSIONS:
        return list(new Check(UINT16, Pointwise.toFloat(plane(UINT16))));
    }
    throw new IllegalArgumentException("No check for " + family);
  }

  private static List<Check> list(Check... checks) {
    return Arrays.asList(checks);
  }

  private static Node plane(PixelType type) {
    return new Input(type, PLANE);
  }

  private static Check blur(double x, double y) {
    return new Check(FLOAT32, Blur.gaussian(plane(FLOAT32), EDGE, new double[] {x, y, 0}, false));
  }

  private static Check median(PixelType type, int radius) {
    return new Check(type, Selection.of(plane(type), EDGE, Footprint.disc(radius, radius), 50));
  }

  /** In 3D, windows lose the pixels that lie outside. */
  private static Check rimmedMedian() {
    Outside none = new Outside(VOLUME, Border.IGNORE, 0);
    return new Check(
        UINT8, Selection.of(new Input(UINT8, VOLUME), none, Footprint.ellipsoid(1, 1, 1), 50));
  }

  private static Check mean(Footprint window) {
    return new Check(UINT16, new Reduction(plane(UINT16), EDGE, window, Reduction.Kind.MEAN));
  }

  /** Each work-item goes through 31,000 columns, and through the pixels of each. */
  private static Check manyColumns() {
    Outside mirror = new Outside(VOLUME, Border.MIRROR, 0);
    Footprint window = Footprint.ellipsoid(100, 3, 100);
    Node mean = new Reduction(new Input(UINT16, VOLUME), mirror, window, Reduction.Kind.MEAN);
    return new Check(UINT16, mean, Region.ofSize(8, 8, 1));
  }

  private static Check variance(PixelType type) {
    Footprint window = Footprint.disc(3, 3);
    return new Check(type, new Reduction(plane(type), EDGE, window, Reduction.Kind.VARIANCE));
  }

  /** The noise has no digit below the unit. */
  private static Check exactMean() {
    return new Check(
        FLOAT32, Reduction.exactMean(plane(FLOAT32), EDGE, Footprint.disc(2, 2), 0x1p-24f));
  }

  private static Check mask(PixelType type, int width, int height) {
    Mask mask = weights(width, height, type.isInteger());
    return new Check(type, new Correlation(plane(type), EDGE, mask, true));
  }

  /** Floats in two bands, products that ImageJ rounds, and lines with each number of far levels. */
  private static List<Check> largeMasks() {
    List<Check> checks = new ArrayList<>();
    checks.add(mask(FLOAT32, 55, 51));
    for (int side : new int[] {67, 95, 135, 190, 270}) {
      float[] weights = weights(side, side, true).weights();
      weights[0] = 4001;
      Node sum = new Correlation(plane(UINT16), EDGE, new Mask(side, side, 1, weights), true);
      checks.add(new Check(UINT16, sum, Region.ofSize(side / 3, side / 3, 1)));
    }
    return checks;
  }

  private static Mask weights(int width, int height, boolean whole) {
    Random random = new Random(2);
    float[] weights = new float[width * height];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = whole ? random.nextInt(20) : random.nextFloat();
    }
    return new Mask(width, height, 1, weights);
  }

  private static Node taps(Node input, Axis axis, int order) {
    return new Taps(input, EDGE, axis, 1.5, order, 1);
  }

  private static Check eigenvalue() {
    Node noise = plane(FLOAT32);
    Node[] elements = new Node[6];
    Arrays.setAll(elements, i -> taps(noise, i < 3 ? Axis.X : Axis.Y, i % 3));
    return new Check(FLOAT32, new Eigenvalue(Eigenvalue.Which.LARGEST, elements));
  }

  /** A corner's halo comes in pieces from the other corners. */
  private static Check wrapped() {
    Node edges = new Sobel(plane(UINT16), new Outside(PLANE, Border.WRAP, 0));
    return new Check(UINT16, edges, Region.ofSize(100, 100, 1));
  }

  private static Check relit() {
    Node colours = new Input(UINT8, VOLUME);
    return new Check(UINT8, new Relight(colours, new Brightness(colours)));
  }

  private static Check formula() {
    Node noise = plane(FLOAT32);
    Formula product = Formula.FIRST.times(Formula.of(0.7f));
    Formula formula = Formula.SECOND.minus(product).over(Formula.FIRST.plus(Formula.of(3)));
    return new Check(FLOAT32, Pointwise.of(formula, noise, noise));
  }

  private static Check projection(Projection.Method method) {
    Node planes = new Input(FLOAT32, VOLUME);
    return new Check(
        FLOAT32, new Projection(planes, method, VOLUME, Projection.start(method, FLOAT32, VOLUME)));
  }
}
