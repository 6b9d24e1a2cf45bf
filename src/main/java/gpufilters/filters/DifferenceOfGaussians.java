package gpufilters.filters;

import static gpufilters.options.Key.Trait.DEPTH;
import static gpufilters.options.Key.Trait.LENGTH;

import gpufilters.graph.Blur;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Pointwise;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Rescaling;
import gpufilters.options.Step;

/** One Gaussian blur of the input as 32-bit pixels, minus another. */
public final class DifferenceOfGaussians extends FilterKind {
  public static final Key<Double> SIGMA2 =
      Key.number("sigma2", 2.0, "Sigma 2", "Sigma of the blur that is subtracted.", LENGTH);
  public static final Key<Double> SIGMA2_Z =
      Key.number("sigma2_z", 0.0, "Sigma 2 z", "The second sigma across planes.", LENGTH, DEPTH);

  DifferenceOfGaussians() {
    super(
        "dog",
        "Difference of Gaussians",
        "Gives one blur minus another, as signed 32-bit pixels.",
        "sigma=1 sigma2=3",
        Keys.SIGMA.withDefault(1.0),
        SIGMA2,
        Keys.SIGMA_Z,
        SIGMA2_Z);
  }

  public static Node of(Node floats, Outside outside, double[] first, double[] second) {
    return Pointwise.difference(
        Blur.gaussian(floats, outside, first, false),
        Blur.gaussian(floats, outside, second, false));
  }

  @Override
  protected boolean worksInFloat() {
    return true;
  }

  @Override
  protected Node apply(Step step, Node input) {
    double[] first = step.sizes().sigmas(Keys.SIGMA, Keys.SIGMA_Z);
    double[] second = step.sizes().sigmas(SIGMA2, SIGMA2_Z);
    Node result = of(input, step.outside(input), first, second);
    step.checkActs(input, result, first[0] == second[0]);
    step.rescales(Rescaling.Cause.CALCULATION, false);
    return result;
  }
}
