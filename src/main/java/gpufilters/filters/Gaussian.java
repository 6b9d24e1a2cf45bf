package gpufilters.filters;

import gpufilters.graph.Blur;
import gpufilters.graph.Node;
import gpufilters.options.FilterKind;
import gpufilters.options.Keys;
import gpufilters.options.Step;

/** ImageJ's Gaussian Blur and Gaussian Blur 3D. */
final class Gaussian extends FilterKind {
  Gaussian() {
    super(
        "gaussian",
        "Gaussian Blur",
        "Blurs with a Gaussian.",
        "sigma=2 sigma_z=1.5",
        Keys.SIGMA,
        Keys.SIGMA_Y,
        Keys.SIGMA_Z);
  }

  @Override
  protected Node apply(Step step, Node input) {
    double[] sigmas = step.sizes().sigmas(Keys.SIGMA, Keys.SIGMA_Z);
    return Blur.gaussian(input, step.outside(input), sigmas, step.isColour(input));
  }
}
