package gpufilters.filters;

import gpufilters.Border;
import gpufilters.FilterException;
import gpufilters.graph.Brightness;
import gpufilters.graph.Node;
import gpufilters.graph.Relight;
import gpufilters.graph.RollingBall;
import gpufilters.image.Axis;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.options.Rescaling;
import gpufilters.options.Sizes;
import gpufilters.options.Step;
import gpufilters.syntax.Limits;

/** ImageJ's Subtract Background, with its rolling ball. */
public final class Background extends FilterKind {
  public static final Key<Double> ROLLING =
      Key.number(
              "rolling",
              50.0,
              "Rolling ball radius",
              "At least the radius of the largest object that is not background.",
              Key.Trait.LENGTH)
          .explained(
              "A ball rolls beneath the image, and what it can reach is background. Make its radius at least that of the largest object that you want to keep.");
  public static final Key<Boolean> LIGHT =
      Key.toggle("light", "Light background", "The objects look darker than their background.");
  public static final Key<Boolean> CREATE =
      Key.toggle("create", "Create background", "Give the background, and do not subtract it.");
  public static final Key<Boolean> DISABLE =
      Key.toggle("disable", "Disable smoothing", "Roll the ball on the pixels as they are.")
          .explained(
              "The ball usually meets a slightly smoothed image. Tick this to keep the background at or below the noise.");
  public static final Key<Boolean> SEPARATE =
      Key.toggle(
          "separate", "Separate colors", "Treat each colour of RGB, and not its brightness.");

  /** Pixels whose sides differ by less than this share count as square. */
  private static final double SQUARENESS = 0.01;

  Background() {
    super(
        "background",
        "Subtract Background",
        "Removes an uneven background with ImageJ's rolling ball.",
        "rolling=50 light",
        ROLLING,
        LIGHT,
        CREATE,
        DISABLE,
        SEPARATE);
  }

  /** Old macros say white for light. */
  @Override
  protected String canonical(String name) {
    if (name.equalsIgnoreCase("sliding")) {
      throw new FilterException(
          "The sliding paraboloid is ImageJ's alone, and gives other pixels than the ball. Use"
              + " Process > Subtract Background for it, or leave out sliding.");
    }
    return name.equalsIgnoreCase("white") ? LIGHT.name() : name;
  }

  @Override
  protected void check(Options options) {
    options.require(options.get(ROLLING) > 0, ROLLING, "above 0");
    if (options.get(Keys.BORDER) != Border.NEAREST) {
      throw new FilterException(
          "The rolling ball has its own rule at the edge, and takes no border. Leave that out, or"
              + " in a chain give this step border=nearest.");
    }
    if (!options.has(Keys.SCALED)) {
      radius(new Sizes(options, null));
    }
  }

  private static double radius(Sizes sizes) {
    double radius = sizes.pixels(ROLLING, Axis.X);
    Limits.checkLength(ROLLING.name(), radius, Limits.BALL_RADIUS, "");
    if (Math.abs(sizes.pixels(ROLLING, Axis.Y) / radius - 1) > SQUARENESS) {
      throw new FilterException(
          "scaled needs square pixels for a rolling ball. Give rolling in pixels, without scaled.");
    }
    return radius;
  }

  @Override
  protected Node apply(Step step, Node input) {
    Options options = step.options();
    step.rescales(Rescaling.Cause.BACKGROUND, options.has(CREATE));
    step.ignoresSelection();
    boolean onBrightness = step.isColour(input) && !options.has(SEPARATE);
    Node rolled =
        new RollingBall(
            onBrightness ? new Brightness(input) : input,
            radius(step.sizes()),
            step.isHigh(options.has(LIGHT)),
            !options.has(DISABLE),
            !options.has(CREATE));
    if (!onBrightness) {
      return rolled;
    }
    step.losesAlpha();
    return new Relight(input, rolled);
  }
}
