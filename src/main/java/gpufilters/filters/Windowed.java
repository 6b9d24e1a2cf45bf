package gpufilters.filters;

import gpufilters.FilterException;
import gpufilters.Shape;
import gpufilters.graph.Footprint;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.image.Axis;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.options.Rescaling;
import gpufilters.options.Sizes;
import gpufilters.options.Step;
import gpufilters.syntax.Limits;
import gpufilters.syntax.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A filter that makes one value of a square, a disc or an ellipsoid around each pixel. */
abstract class Windowed extends FilterKind {
  /** 0.3 / 0.1 falls just short of 3, which would give a smaller window than radius 3. */
  private static final MathContext SCALED_RADIUS_DIGITS = new MathContext(12);

  /** Whether a square is worked out axis by axis, and so may be far larger. */
  private final boolean separatesSquares;

  Windowed(String name, String title, String help, boolean separatesSquares, Key<?>... more) {
    super(
        name,
        title,
        help,
        "radius=2",
        Stream.concat(Stream.of(Keys.RADIUS, Keys.RADIUS_Y, Keys.RADIUS_Z), Stream.of(more))
            .toArray(Key<?>[]::new));
    this.separatesSquares = separatesSquares;
  }

  abstract Node apply(Step step, Node input, Outside outside, Footprint window);

  @Override
  protected final Node apply(Step step, Node input) {
    Options options = step.options();
    double[] radii = radii(options, step.sizes());
    Footprint window;
    if (options.get(Keys.SHAPE) == Shape.SQUARE) {
      window = Footprint.square((int) radii[0], (int) radii[1], (int) radii[2]);
      if (options.has(Keys.SCALED)) {
        Stream<String> sizes =
            Arrays.stream(radii).limit(spansPlanes(options) ? 3 : 2).mapToObj(Numbers::format);
        step.noteRounding(sizes.collect(Collectors.joining(" x ", "radii rounded to ", " pixels")));
      }
    } else if (options.get(Keys.SHAPE) == Shape.ELLIPSOID || spansPlanes(options)) {
      window = Footprint.ellipsoid(radii[0], radii[1], radii[2]);
      step.rescales(Rescaling.Cause.ELLIPSOID, true);
      step.losesAlpha();
    } else {
      window = Footprint.disc(radii[0], radii[1]);
    }
    return apply(step, input, step.outside(input), window);
  }

  @Override
  protected boolean canIgnoreOutside() {
    return true;
  }

  @Override
  protected void check(Options options) {
    if (!options.has(Keys.SCALED)) {
      radii(options, new Sizes(options, null));
    }
  }

  private double[] radii(Options options, Sizes sizes) {
    boolean isSquare = options.get(Keys.SHAPE) == Shape.SQUARE;
    boolean separable = isSquare && separatesSquares;
    List<Key<Double>> keys =
        Arrays.asList(
            Keys.RADIUS, options.has(Keys.RADIUS_Y) ? Keys.RADIUS_Y : Keys.RADIUS, Keys.RADIUS_Z);
    double[] radii = new double[3];
    for (Axis axis : Axis.SPACE) {
      Key<Double> key = keys.get(axis.ordinal());
      double radius = sizes.pixels(key, axis);
      if (options.has(Keys.SCALED) && Double.isFinite(radius)) {
        radius = BigDecimal.valueOf(radius).round(SCALED_RADIUS_DIGITS).doubleValue();
        radius = isSquare ? Math.floor(radius + 0.5) : radius;
      }
      if (separable || spansPlanes(options)) {
        Limits.checkLength(key.name(), radius, Limits.RADIUS, "");
      } else {
        Limits.checkLength(key.name(), radius, Limits.PLANE_RADIUS, " for this window");
      }
      if (isSquare && radius != Math.rint(radius)) {
        throw new FilterException(
            ("A square takes whole radii, but " + key + " is " + Numbers.format(radius))
                + ". Round it, or use shape=disc.");
      }
      radii[axis.ordinal()] = radius;
    }
    if (spansPlanes(options) && !separable) {
      Limits.checkWindow(radii);
    }
    return radii;
  }
}
