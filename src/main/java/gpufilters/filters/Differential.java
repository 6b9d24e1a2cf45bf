package gpufilters.filters;

import gpufilters.FilterException;
import gpufilters.graph.Node;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.options.Rescaling;
import gpufilters.options.Step;
import java.util.stream.Stream;

/** A filter that is made of {@link Derivatives}, as 32-bit pixels. */
abstract class Differential extends FilterKind {
  Differential(String name, String title, String help, Key<?>... more) {
    super(
        name,
        title,
        help,
        "sigma=2 sigma_z=1",
        Stream.concat(Stream.of(Keys.SIGMA, Keys.SIGMA_Y, Keys.SIGMA_Z), Stream.of(more))
            .toArray(Key<?>[]::new));
  }

  abstract Node apply(Options options, Derivatives derivatives);

  /** How many axes have a sigma above 0. */
  static long axisCount(Options options) {
    Key<Double> y = options.has(Keys.SIGMA_Y) ? Keys.SIGMA_Y : Keys.SIGMA;
    return Stream.of(Keys.SIGMA, y, Keys.SIGMA_Z).filter(key -> options.get(key) > 0).count();
  }

  @Override
  protected void check(Options options) {
    if (axisCount(options) == 0) {
      throw new FilterException(
          "Every sigma is 0, which leaves no axis to take a derivative along. Give one above 0.");
    }
    super.check(options);
  }

  @Override
  protected final boolean worksInFloat() {
    return true;
  }

  @Override
  protected final Node apply(Step step, Node input) {
    Node result = apply(step.options(), new Derivatives(step, input));
    step.checkActs(input, result, false);
    step.rescales(Rescaling.Cause.CALCULATION, false);
    return result;
  }
}
