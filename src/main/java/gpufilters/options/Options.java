package gpufilters.options;

import gpufilters.Border;
import gpufilters.FilterException;
import gpufilters.Shape;
import gpufilters.syntax.OptionScanner;
import gpufilters.syntax.Words;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A filter with the values that were given. Immutable. Each value is checked as it is set. */
public final class Options {
  private final FilterKind kind;
  private final Map<String, Object> given;

  /** Made on first use; threads that race make equal strings. */
  private String canonical;

  /** Spares a filter that is used many times its checks. Threads that race repeat them. */
  private boolean checked;

  private Options(FilterKind kind, Map<String, Object> given) {
    this.kind = kind;
    this.given = given;
  }

  /** The filter with every key at its default. */
  public static Options of(FilterKind kind) {
    return new Options(kind, Collections.emptyMap());
  }

  /** Reads and checks a macro's option string. Null is an empty one. */
  public static Options parse(FilterKind kind, String text) {
    return read(kind, new OptionScanner(text == null ? "" : text, null)).check();
  }

  /** Reads to the end of the text, or of the step. */
  public static Options read(FilterKind kind, OptionScanner scanner) {
    Options options = of(kind);
    Set<Key<?>> seen = new HashSet<>();
    for (String name = scanner.nextKey(); name != null; name = scanner.nextKey()) {
      // A stray word after a value is most often the rest of that value.
      String between = scanner.isInChain() ? ", and a semicolon between steps." : ".";
      boolean isStray = !seen.isEmpty() && !scanner.hasValue();
      String advice = isStray ? " Put a value with spaces in [brackets]" + between : "";
      Key<?> key = scanner.isInChain() ? stepKey(kind, name, advice) : kind.key(name, advice);
      if (!seen.add(key)) {
        throw new FilterException(key + " is given twice. Give it once.");
      }
      options = options.withText(key, scanner.value(name));
    }
    return options;
  }

  /** As the filter's own look-up, but a refusal offers only the keys that a step may have. */
  private static Key<?> stepKey(FilterKind kind, String name, String advice) {
    for (Key<?> key : kind.keys()) {
      if (key.name().equalsIgnoreCase(kind.canonical(name))) {
        Keys.checkInStep(key);
        return key;
      }
    }
    List<Key<?>> valid = kind.keys().stream().filter(Keys::suitsStep).collect(Collectors.toList());
    throw new FilterException(
        ("Unknown key " + Words.quote(name) + " for " + kind)
            + (". The keys of this step are: " + Words.list(valid) + "." + advice));
  }

  /** These options with one value. Null, or a switch that is off, takes the key out. */
  public <T> Options with(Key<T> key, T value) {
    kind.key(key.name(), "");
    boolean isOut = value == null || (key.kind() == Key.Kind.SWITCH && value.equals(false));
    Map<String, Object> changed = new HashMap<>(given);
    changed.compute(key.name(), (name, old) -> isOut ? null : key.checked(value));
    return new Options(kind, changed);
  }

  /** These options with one value as a user typed it. */
  public <T> Options withText(Key<T> key, String text) {
    return with(key, key.read(text));
  }

  /** Options for display only, with other words in place of a long value. */
  public Options shownWith(Key<?> key, String summary) {
    Options shown = without();
    shown.canonical = words(other -> other.equals(key) ? summary : text(other));
    return shown;
  }

  public Options without(Key<?>... keys) {
    Map<String, Object> changed = new HashMap<>(given);
    Arrays.stream(keys).map(Key::name).forEach(changed::remove);
    return new Options(kind, changed);
  }

  /** Checks all that can be checked without the image or a mask file, and returns this. */
  public Options check() {
    if (!checked) {
      Rules.check(this);
      checked = true;
    }
    return this;
  }

  public FilterKind kind() {
    return kind;
  }

  /** Whether the key was given; false for one that this filter lacks. */
  public boolean has(Key<?> key) {
    return given.containsKey(key.name());
  }

  /** Whether the filter has a key of this name. */
  public boolean takes(Key<?> key) {
    return kind.keys().stream().anyMatch(own -> own.name().equals(key.name()));
  }

  /** Whether the result is 32-bit whatever the input. */
  public boolean worksInFloat() {
    return kind.worksInFloat();
  }

  /** The border of a single filter that is given none. ImageJ's 3D windows have their own. */
  public Border usualBorder() {
    Shape shape = takes(Keys.SHAPE) ? get(Keys.SHAPE) : null;
    boolean isEllipsoid = shape == Shape.ELLIPSOID || (shape == Shape.DISC && spansPlanes());
    return isEllipsoid ? Border.IGNORE : Border.NEAREST;
  }

  /** Null unless the key was given. */
  @SuppressWarnings("unchecked") // Only this key has stored a value under its name.
  public <T> T given(Key<T> key) {
    return (T) given.get(key.name());
  }

  /** The value in force, given or not; null if there is none or it depends on the image. */
  @SuppressWarnings("unchecked") // A filter's own key of this name differs in its default only.
  public <T> T get(Key<T> key) {
    return has(key) ? given(key) : (T) kind.key(key.name(), "").byDefault();
  }

  /** The value in force, as it would be typed. */
  public <T> String text(Key<T> key) {
    return key.write(get(key));
  }

  /** Refuses a value that is outside its range. */
  public void require(boolean holds, Key<?> key, String range) {
    if (!holds) {
      throw new FilterException(key + " must be " + range + ", not " + text(key) + ".");
    }
  }

  /** Whether any step reads other planes, as far as that shows before a mask file is read. */
  public boolean spansPlanes() {
    return kind.spansPlanes(this);
  }

  /** The given keys in the table's order, as text that parses to equal options in any locale. */
  public String toText() {
    if (canonical == null) {
      canonical = words(this::text);
    }
    return canonical;
  }

  private String words(Function<Key<?>, String> values) {
    return kind.keys().stream()
        .filter(this::has)
        .map(
            key ->
                key
                    + (key.kind() == Key.Kind.SWITCH
                        ? ""
                        : "=" + OptionScanner.enclose(values.apply(key))))
        .collect(Collectors.joining(" "));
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
