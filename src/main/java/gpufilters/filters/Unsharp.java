package gpufilters.filters;

import gpufilters.graph.Blur;
import gpufilters.graph.Formula;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Pointwise;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.options.Step;

/** ImageJ's Unsharp Mask. */
public final class Unsharp extends FilterKind {
  public static final Key<Double> WEIGHT =
      Key.number("weight", 0.6, "Mask weight", "Strength of the sharpening, from 0 to below 1.");

  private static final double ACCURACY = 0.01;

  Unsharp() {
    super(
        "unsharp",
        "Unsharp Mask",
        "Sharpens by subtracting a weighted blur.",
        "sigma=2 weight=0.6",
        Keys.SIGMA.withDefault(1.0),
        WEIGHT);
  }

  public static Node of(Node input, Outside outside, double[] sigmas, float weight) {
    Node floats = Pointwise.toFloat(input);
    Formula sharpened =
        Formula.FIRST.minus(Formula.of(weight).times(Formula.SECOND)).over(Formula.of(1 - weight));
    return new Pointwise(
        sharpened, input.type(), floats, Blur.inPlane(floats, outside, sigmas, ACCURACY));
  }

  @Override
  protected void check(Options options) {
    float weight = options.get(WEIGHT).floatValue();
    options.require(weight >= 0 && weight < 1, WEIGHT, "from 0 to below 1");
    super.check(options);
  }

  @Override
  protected Node apply(Step step, Node input) {
    double[] sigmas = step.sizes().sigmas(Keys.SIGMA, Keys.SIGMA_Z);
    return of(input, step.outside(input), sigmas, step.options().get(WEIGHT).floatValue());
  }
}
