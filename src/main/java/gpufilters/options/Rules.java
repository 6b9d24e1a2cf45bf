package gpufilters.options;

import gpufilters.Border;
import gpufilters.FilterException;

/** What the shared keys demand of each other, as far as that is known without the image. */
final class Rules {
  private Rules() {}

  static void check(Options options) {
    if (options.has(Keys.IN_PLACE) && options.get(Keys.TO_FLOAT)) {
      throw new FilterException(
          "in_place keeps the image's type, so it cannot go with output=32-bit. Leave one out.");
    }
    refuse(
        options,
        Keys.IN_PLACE,
        "changes the image itself",
        Keys.SAVE_TO,
        Keys.PROJECT,
        Keys.VIRTUAL);
    refuse(
        options,
        Keys.VIRTUAL,
        "filters planes only as they are looked at",
        Keys.SAVE_TO,
        Keys.PROJECT);
    refuse(options, Keys.SLICE, "filters one plane", Keys.PROJECT, Keys.CHANNELS);
    refuse(options, Keys.DIVIDE, "gives the input over the filtered image", Keys.SUBTRACT);
    double value = options.get(Keys.BORDER_VALUE);
    options.require(Float.isFinite((float) value), Keys.BORDER_VALUE, "a 32-bit value");
    if (value != 0 && options.get(Keys.BORDER) != Border.CONSTANT) {
      throw new FilterException("border_value has no effect without border=constant. Add that.");
    }
    if (options.get(Keys.BORDER) == Border.IGNORE && !options.kind().canIgnoreOutside()) {
      throw new FilterException(
          "border=ignore is only for filters with a radius. Use nearest, reflect or mirror.");
    }
    options.kind().check(options);
    if (options.has(Keys.SLICE) && options.spansPlanes()) {
      throw new FilterException(
          "slice filters one plane, so it cannot go with a _z size or a 3D mask. Leave one out.");
    }
  }

  private static void refuse(Options options, Key<?> key, String because, Key<?>... others) {
    for (Key<?> other : others) {
      if (options.has(key) && options.has(other)) {
        throw new FilterException(
            key + " " + because + ", so it cannot go with " + other + ". Leave one out.");
      }
    }
  }
}
