package gpufilters.benchmark;

import gpufilters.Filter;
import gpufilters.Shape;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * One filter, described so that every contestant can run it. The text is that of a chain step, such
 * as {@code median radius=2 radius_z=2 shape=ellipsoid subtract}, with whole radii. A mask is
 * {@code convolve side=5}, optionally with a {@code seed} for other weights.
 */
public final class TimedStep {
  /** The filters that are timed. */
  public enum Kind {
    GAUSSIAN("sigma"),
    BOX("radius"),
    MEDIAN("radius"),
    CONVOLVE("side");

    private final String sizeKey;

    Kind(String sizeKey) {
      this.sizeKey = sizeKey;
    }
  }

  private final String text;
  private final Kind kind;
  private final double size;
  private final double sizeZ;
  private final Shape shape;
  private final boolean subtracts;
  private final long seed;

  public TimedStep(String text) {
    this.text = text.trim();
    String[] words = this.text.split("\\s+", -1);
    Map<String, String> keys = new HashMap<>();
    for (int i = 1; i < words.length; i++) {
      String[] pair = words[i].split("=", 2);
      keys.put(pair[0], pair[pair.length - 1]);
    }
    kind = Kind.valueOf(words[0].toUpperCase(Locale.ROOT));
    size = Double.parseDouble(take(keys, kind.sizeKey, "NaN"));
    sizeZ = Double.parseDouble(take(keys, kind.sizeKey + "_z", "0"));
    String usualShape = kind == Kind.MEDIAN ? "disc" : "square";
    Shape named = Shape.valueOf(take(keys, "shape", usualShape).toUpperCase(Locale.ROOT));
    shape = named == Shape.DISC && sizeZ > 0 ? Shape.ELLIPSOID : named;
    subtracts = keys.remove("subtract") != null;
    seed = Long.parseLong(take(keys, "seed", "0"));
    boolean whole = size == Math.rint(size) && sizeZ == Math.rint(sizeZ);
    if (!keys.isEmpty() || Double.isNaN(size) || !(whole || kind == Kind.GAUSSIAN)) {
      throw new IllegalArgumentException(
          "\"" + this.text + "\" has an unknown key or no usable " + kind.sizeKey);
    }
  }

  private static String take(Map<String, String> keys, String key, String otherwise) {
    String value = keys.remove(key);
    return value == null ? otherwise : value;
  }

  public Kind kind() {
    return kind;
  }

  /** The sigma, the radius or the mask's side. */
  public double size() {
    return size;
  }

  public double sizeZ() {
    return sizeZ;
  }

  public Shape shape() {
    return shape;
  }

  public boolean subtracts() {
    return subtracts;
  }

  /**
   * A square mask to normalise. It has no symmetry or zeros for a contestant to exploit, and it is
   * positive, so that the pixel contract's bound is relative to the result.
   */
  public float[] weights() {
    SplittableRandom random = new SplittableRandom(seed);
    float[] weights = new float[(int) (size * size)];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = (float) random.nextDouble(0.1, 1);
    }
    return weights;
  }

  /** The steps as one filter of ours. */
  public static Filter toFilter(List<TimedStep> steps) {
    Filter[] filters = steps.stream().map(TimedStep::toFilter).toArray(Filter[]::new);
    return filters.length == 1 ? filters[0] : Filter.chain(filters);
  }

  private Filter toFilter() {
    return subtracts ? withoutSubtraction().subtract() : withoutSubtraction();
  }

  private Filter withoutSubtraction() {
    switch (kind) {
      case GAUSSIAN:
        return Filter.gaussian(size, size, sizeZ);
      case BOX:
        return Filter.box(size, size, sizeZ).shape(shape);
      case MEDIAN:
        return Filter.median(size, size, sizeZ).shape(shape);
      default:
        float[] weights = weights();
        float[][] rows = new float[(int) size][];
        Arrays.setAll(
            rows, y -> Arrays.copyOfRange(weights, y * rows.length, (y + 1) * rows.length));
        return Filter.convolve(rows).normalize();
    }
  }

  /** Whether the pixel contract promises identical 32-bit pixels, not just close ones. */
  public boolean isExactInFloat() {
    return kind == Kind.GAUSSIAN || kind == Kind.MEDIAN;
  }

  @Override
  public String toString() {
    return text;
  }
}
