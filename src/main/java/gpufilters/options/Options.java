package gpufilters.options;

import gpufilters.filter.Mask;
import gpufilters.image.Axis;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A command with the keys that were given. Immutable. Each value is checked as it is set. */
public final class Options {
  private final FilterKind kind;
  private final Map<String, Object> given;

  /** Made on first use; threads that race make equal strings. */
  private String canonical;

  private Options(FilterKind kind, Map<String, Object> given) {
    this.kind = kind;
    this.given = given;
  }

  /** The command with every key at its default. */
  public static Options of(FilterKind kind) {
    return new Options(kind, Collections.emptyMap());
  }

  /** Reads and checks a macro's option string. Null is an empty one. */
  public static Options parse(FilterKind kind, String text) {
    return new OptionScanner(text == null ? "" : text, false).readOptions(kind).check();
  }

  /** Convolve with these weights. */
  public static Options convolve(Mask mask) {
    return of(FilterKind.CONVOLVE).put(Keys.MASK, mask);
  }

  /** A chain of these filters. A chain with no keys but its steps adds those steps. */
  public static Options chain(List<Options> filters) {
    List<Options> steps = new ArrayList<>();
    for (Options filter : filters) {
      boolean plainChain = filter.has(Keys.STEPS) && filter.given.size() == 1;
      steps.addAll(plainChain ? filter.steps() : Collections.singletonList(filter));
    }
    return of(FilterKind.CHAIN).put(Keys.STEPS, new Chain(steps));
  }

  /** These options with one key set. A switch takes "true" or "false". */
  public Options with(String key, String value) {
    Parameter parameter = kind.parameter(key);
    Object read = parameter.read(value);
    return put(parameter, Boolean.FALSE.equals(read) ? null : read);
  }

  /** These options with one key back at its default. */
  public Options without(String key) {
    return put(kind.parameter(key), null);
  }

  /** Checks all that can be checked without the image or a mask file, and returns this. */
  public Options check() {
    Rules.check(this);
    return this;
  }

  public FilterKind kind() {
    return kind;
  }

  /** Whether the key was given; false for one that this command lacks. */
  public boolean has(Parameter parameter) {
    return given.containsKey(parameter.key());
  }

  /** The value in force, given or not; empty if there is none or it depends on the image. */
  public String text(String key) {
    Parameter parameter = kind.parameter(key);
    if (has(parameter)) {
      return parameter.write(value(parameter));
    }
    if (parameter == Keys.SIGMA_Y || parameter == Keys.RADIUS_Y) {
      return text((parameter == Keys.SIGMA_Y ? Keys.SIGMA : Keys.RADIUS).key());
    }
    return parameter == Keys.BORDER && isEllipsoid() ? "ignore" : parameter.defaultText();
  }

  /** The device key, or null if the environment and the saved option decide. */
  public String device() {
    return (String) value(Keys.DEVICE);
  }

  /** Whether the input becomes 32-bit before it is filtered. */
  public boolean convertsToFloat() {
    return "32-bit".equals(value(Keys.OUTPUT));
  }

  /** Whether any step reads other planes, as far as that shows before a mask file is read. */
  public boolean spansPlanes() {
    return steps().stream().anyMatch(Options::is3D);
  }

  /** The given keys in the table's order, as text that parses to equal options in any locale. */
  public String toText() {
    String text = canonical;
    if (text == null) {
      StringJoiner words = new StringJoiner(" ");
      for (Parameter parameter : kind.parameters()) {
        if (has(parameter)) {
          words.add(
              parameter.kind() == Parameter.Kind.SWITCH
                  ? parameter.key()
                  : parameter + "=" + OptionScanner.enclose(parameter.write(value(parameter))));
        }
      }
      text = words.toString();
      canonical = text;
    }
    return text;
  }

  /** Null removes the key. */
  Options put(Parameter parameter, Object value) {
    Map<String, Object> changed = new HashMap<>(given);
    changed.compute(parameter.key(), (key, old) -> value);
    return new Options(kind, changed);
  }

  /** What {@link Parameter#read} gave, or null. */
  Object value(Parameter parameter) {
    return given.get(parameter.key());
  }

  double number(Parameter parameter) {
    return has(parameter) ? (Double) value(parameter) : Double.parseDouble(text(parameter.key()));
  }

  boolean isSquare() {
    return text(Keys.SHAPE.key()).equals("square");
  }

  /** A disc is an ellipsoid once it has a radius in z. */
  boolean isEllipsoid() {
    return kind.hasWindow()
        && !isSquare()
        && ("ellipsoid".equals(value(Keys.SHAPE)) || number(Keys.RADIUS_Z) > 0);
  }

  /** Whether this single filter reads other planes. A mask file must have been read in. */
  boolean is3D() {
    for (Parameter parameter : kind.ownParameters()) {
      if (parameter.is3D() && number(parameter) > 0) {
        return true;
      }
    }
    return has(Keys.MASK) && ((Mask) value(Keys.MASK)).size(Axis.Z) > 1;
  }

  /** The single filters to run: this one, or the steps with what they take from their chain. */
  public List<Options> steps() {
    if (kind != FilterKind.CHAIN) {
      return Collections.singletonList(this);
    }
    List<Options> steps = new ArrayList<>();
    for (Options step : ((Chain) value(Keys.STEPS)).steps()) {
      Options scaled = step.put(Keys.SCALED, value(Keys.SCALED));
      if (step.has(Keys.BORDER)) {
        steps.add(scaled);
      } else {
        Options bordered = scaled.put(Keys.BORDER, value(Keys.BORDER));
        steps.add(
            step.has(Keys.BORDER_VALUE)
                ? bordered
                : bordered.put(Keys.BORDER_VALUE, value(Keys.BORDER_VALUE)));
      }
    }
    return Collections.unmodifiableList(steps);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Options && toString().equals(other.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** The short name and the options, as in a chain. */
  @Override
  public String toString() {
    return given.isEmpty() ? kind.shortName() : kind.shortName() + " " + toText();
  }
}
