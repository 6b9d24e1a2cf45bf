package gpufilters.options;

import gpufilters.FilterException;
import gpufilters.filter.Mask;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One key of a command, from which its macro option, dialog field and flag derive. */
public final class Parameter {
  /** What a value is, and so how it is typed and read. */
  public enum Kind {
    NUMBER,
    CHOICE,
    SWITCH,
    TEXT,
    MASK,
    STEPS
  }

  enum Trait {
    /** In pixels, or with {@code scaled} in the image's unit. Never negative. */
    LENGTH,
    /** Concerns the third axis. */
    DEPTH,
    NEEDS_IMAGEJ
  }

  private final String key;
  private final Kind kind;
  private final String defaultText;
  private final String label;
  private final String help;
  private final List<String> choices;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

  /** The choices are separated by spaces. */
  Parameter(
      String key,
      Kind kind,
      String defaultText,
      String choices,
      String label,
      String help,
      Trait... traits) {
    this.key = key;
    this.kind = kind;
    this.defaultText = defaultText;
    this.label = label;
    this.help = help;
    this.choices =
        choices.isEmpty()
            ? Collections.emptyList()
            : Collections.unmodifiableList(Arrays.asList(choices.split(" ", -1)));
    Collections.addAll(this.traits, traits);
  }

  Parameter withDefault(String text) {
    return new Parameter(
        key, kind, text, String.join(" ", choices), label, help, traits.toArray(new Trait[0]));
  }

  public String key() {
    return key;
  }

  public Kind kind() {
    return kind;
  }

  /** Empty where there is no default, or where it follows another key or the image. */
  public String defaultText() {
    return defaultText;
  }

  /** The name of the field in a dialog. */
  public String label() {
    return label;
  }

  /** One sentence. */
  public String help() {
    return help;
  }

  public List<String> choices() {
    return choices;
  }

  /** Whether {@code scaled} reads this in the image's unit. */
  public boolean isLength() {
    return traits.contains(Trait.LENGTH);
  }

  /** Whether this matters for stacks only. */
  public boolean is3D() {
    return traits.contains(Trait.DEPTH);
  }

  /** Whether this means nothing outside ImageJ, as on the command line. */
  public boolean needsImageJ() {
    return traits.contains(Trait.NEEDS_IMAGEJ);
  }

  /** Gives a Double, a Boolean, a Mask, a Chain or a String. */
  Object read(String text) {
    if (text == null || text.trim().isEmpty()) {
      throw new FilterException(
          key + " has no value. Write " + key + "=VALUE, with no space around the equals sign.");
    }
    switch (kind) {
      case NUMBER:
        return checked(Numbers.parse(key, text.trim()));
      case CHOICE:
        return choose(text, choices);
      case SWITCH:
        return choose(text, Arrays.asList("true", "false")).equals("true");
      case MASK:
        return MaskParser.parse(text);
      case STEPS:
        return Chain.parse(text);
      default:
        return text;
    }
  }

  /** The text that {@link #read} turns into this value. */
  String write(Object value) {
    if (value instanceof Mask) {
      return MaskText.oneLine((Mask) value);
    }
    return value instanceof Double ? Numbers.format((Double) value) : value.toString();
  }

  private double checked(double number) {
    if (isLength() && number < 0) {
      throw new FilterException(key + " must be 0 or more, not " + Numbers.format(number) + ".");
    }
    return number;
  }

  private String choose(String text, List<String> valid) {
    String choice = text.trim().toLowerCase(Locale.ROOT);
    if (!valid.contains(choice)) {
      throw new FilterException(
          key + " cannot be " + Words.quote(text) + ". Use one of: " + Words.list(valid) + ".");
    }
    return choice;
  }

  @Override
  public String toString() {
    return key;
  }
}
