package gpufilters.options;

import gpufilters.FilterException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The commands and their keys. A new filter is a constant here and a case in {@link Step}. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
public enum FilterKind {
  GAUSSIAN("Gaussian Blur", "Blurs with a Gaussian.", Keys.SIGMA, Keys.SIGMA_Y, Keys.SIGMA_Z),
  BOX("Box", "Takes the mean of a window.", window(Keys.SHAPE.withDefault("square"))),
  MEDIAN("Median", "Takes the median of a window.", window(Keys.SHAPE)),
  MINIMUM("Minimum", "Takes the lowest value of a window.", window(Keys.SHAPE)),
  MAXIMUM("Maximum", "Takes the highest value of a window.", window(Keys.SHAPE)),
  PERCENTILE("Percentile", "Takes a percentile of a window.", window(Keys.SHAPE, Keys.PERCENTILE)),
  CONVOLVE(
      "Convolve",
      "Sums each pixel's neighbours under a mask of weights.",
      Keys.MASK,
      Keys.MASK_FILE,
      Keys.MASK_IMAGE,
      Keys.NORMALIZE,
      Keys.FLIP),
  DOG(
      "Difference of Gaussians",
      "Gives one blur minus another, as signed 32-bit pixels.",
      Keys.SIGMA.withDefault("1"),
      Keys.SIGMA2,
      Keys.SIGMA_Z,
      Keys.SIGMA2_Z),
  UNSHARP(
      "Unsharp Mask",
      "Sharpens by subtracting a weighted blur.",
      Keys.SIGMA.withDefault("1"),
      Keys.WEIGHT),
  CHAIN("Filter Chain", "Runs several filters with one upload and one download.", Keys.STEPS);

  private final String shortName;
  private final String menuLabel;
  private final String help;
  private final List<Parameter> own;
  private final List<Parameter> all;

  FilterKind(String title, String help, Parameter... own) {
    shortName = name().toLowerCase(Locale.ROOT);
    menuLabel = "GPU " + title + "...";
    this.help = help;
    this.own = Collections.unmodifiableList(Arrays.asList(own));
    List<Parameter> both = new ArrayList<>(this.own);
    both.addAll(Keys.SHARED);
    all = Collections.unmodifiableList(both);
  }

  private static Parameter[] window(Parameter... more) {
    List<Parameter> keys =
        new ArrayList<>(Arrays.asList(Keys.RADIUS, Keys.RADIUS_Y, Keys.RADIUS_Z));
    Collections.addAll(keys, more);
    return keys.toArray(new Parameter[0]);
  }

  /** The command with this short name or menu label. */
  public static FilterKind named(String name) {
    for (FilterKind kind : values()) {
      if (kind.shortName.equalsIgnoreCase(name) || kind.menuLabel.equals(name)) {
        return kind;
      }
    }
    throw new FilterException(
        "There is no filter "
            + Words.quote(name)
            + ". The filters are: "
            + Arrays.stream(values()).map(FilterKind::shortName).collect(Collectors.joining(", "))
            + ".");
  }

  /** The name in chain steps and on the command line. */
  public String shortName() {
    return shortName;
  }

  public String menuLabel() {
    return menuLabel;
  }

  /** One sentence. */
  public String help() {
    return help;
  }

  public List<Parameter> ownParameters() {
    return own;
  }

  /** The filter's own parameters, then the shared ones. */
  public List<Parameter> parameters() {
    return all;
  }

  /** Whether this is a box or rank filter, and so can take {@code border=ignore}. */
  public boolean hasWindow() {
    return own.contains(Keys.RADIUS);
  }

  /** The parameter with this key, in any case; otherwise an error that lists the keys. */
  public Parameter parameter(String key) {
    String wanted = Keys.MASK_ALIAS.equalsIgnoreCase(key) ? Keys.MASK.key() : key;
    for (Parameter parameter : all) {
      if (parameter.key().equalsIgnoreCase(wanted)) {
        return parameter;
      }
    }
    throw new FilterException(
        "Unknown key "
            + Words.quote(key)
            + " for "
            + shortName
            + ". The keys are: "
            + Words.list(all)
            + ".");
  }
}
