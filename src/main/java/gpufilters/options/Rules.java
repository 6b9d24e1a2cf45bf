package gpufilters.options;

import gpufilters.FilterException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What keys demand of each other, as far as that is known without the image. */
final class Rules {
  private Rules() {}

  static void check(Options options) {
    if (options.kind() == FilterKind.CHAIN && !options.has(Keys.STEPS)) {
      throw new FilterException(
          "The chain needs steps, such as steps=[median radius=2; gaussian sigma=10 subtract].");
    }
    if (options.has(Keys.IN_PLACE) && options.convertsToFloat()) {
      throw new FilterException(
          "in_place keeps the image's type, so it cannot go with output=32-bit. Leave one out.");
    }
    if (options.has(Keys.IN_PLACE) && options.has(Keys.SAVE_TO)) {
      throw new FilterException(
          "in_place changes the image and save_to makes a new one. Leave one out.");
    }
    checkBorderValue(options);
    boolean is3D = eachStep(options, step -> checkStep(step).is3D()).contains(true);
    if (is3D && options.has(Keys.SLICE)) {
      throw new FilterException(
          "slice filters one plane, so it cannot go with a _z size or a 3D mask. Leave one out.");
    }
  }

  /** Maps the single filters in order. A refusal names the step if they form a chain. */
  static <T> List<T> eachStep(Options options, Function<Options, T> work) {
    List<T> results = new ArrayList<>();
    for (Options step : options.steps()) {
      results.add(
          options.kind() == FilterKind.CHAIN
              ? Chain.inStep(results.size(), () -> work.apply(step))
              : work.apply(step));
    }
    return results;
  }

  private static Options checkStep(Options step) {
    checkBorderValue(step);
    if ("ignore".equals(step.value(Keys.BORDER)) && !step.kind().hasWindow()) {
      throw new FilterException(
          "border=ignore is for box and rank filters only. Use nearest, reflect or mirror.");
    }
    if (step.kind() == FilterKind.CONVOLVE
        && Stream.of(Keys.MASK, Keys.MASK_FILE, Keys.MASK_IMAGE).filter(step::has).count() != 1) {
      throw new FilterException(
          "Convolve needs exactly one of mask, mask_file and mask_image,"
              + " such as mask=[1 2 1; 2 4 2; 1 2 1].");
    }
    if (step.has(Keys.PERCENTILE)) {
      double percentile = step.number(Keys.PERCENTILE);
      require(percentile >= 0 && percentile <= 100, step, Keys.PERCENTILE, "from 0 to 100");
    }
    if (step.has(Keys.WEIGHT)) {
      float weight = (float) step.number(Keys.WEIGHT);
      require(weight >= 0 && weight < 1, step, Keys.WEIGHT, "from 0 to below 1");
    }
    if (!step.has(Keys.SCALED)) {
      new Sizes(step, null).check();
    }
    return step;
  }

  private static void checkBorderValue(Options options) {
    double value = options.number(Keys.BORDER_VALUE);
    require(Float.isFinite((float) value), options, Keys.BORDER_VALUE, "a 32-bit value");
    if (value != 0 && !"constant".equals(options.value(Keys.BORDER))) {
      throw new FilterException("border_value has no effect without border=constant. Add that.");
    }
  }

  private static void require(boolean holds, Options options, Parameter key, String range) {
    if (!holds) {
      throw new FilterException(
          key + " must be " + range + ", not " + options.text(key.key()) + ".");
    }
  }
}
