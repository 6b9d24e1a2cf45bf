package gpufilters.options;

import gpufilters.FilterException;
import gpufilters.syntax.Numbers;
import gpufilters.syntax.Words;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One key of a command, from which its macro option, dialog field and flag derive.
 *
 * @param <T> the type of its values
 */
public final class Key<T> {
  /** How a value is typed. */
  public enum Kind {
    NUMBER,
    CHOICE,
    SWITCH,
    TEXT,
    MASK,
    STEPS
  }

  /** What else follows from a key. */
  public enum Trait {
    /** In pixels, or with {@code scaled} in the image's unit. Never negative. */
    LENGTH,
    /** Matters for stacks only. */
    DEPTH,
    /** Means nothing on the command line. */
    NEEDS_IMAGEJ
  }

  private final String name;
  private final Kind kind;
  private final String label;
  private final String help;
  private final Function<String, T> reader;
  private final Function<T, String> writer;
  private List<Trait> traits = Collections.emptyList();
  private List<String> choices = Collections.emptyList();
  private UnaryOperator<T> check = UnaryOperator.identity();
  private T byDefault;
  private String explanation;
  private List<String> meanings = Collections.emptyList();

  /** The writer gives the text that the reader turns into the value again. */
  public Key(
      String name,
      Kind kind,
      String label,
      String help,
      Function<String, T> reader,
      Function<T, String> writer) {
    this.name = name;
    this.kind = kind;
    this.label = label;
    this.help = help;
    explanation = help;
    this.reader = reader;
    this.writer = writer;
  }

  /** A null default follows another key or the image. */
  public static Key<Double> number(
      String name, Double byDefault, String label, String help, Trait... traits) {
    Key<Double> key =
        new Key<>(
            name,
            Kind.NUMBER,
            label,
            help,
            text -> Numbers.parse(name, text.trim()),
            Numbers::format);
    key.check = key::checkedNumber;
    return key.having(byDefault, traits);
  }

  /** The words are separated by spaces, and stand for the values in order. */
  public static <T> Key<T> choice(
      String name,
      T byDefault,
      String words,
      List<T> values,
      String label,
      String help,
      Trait... traits) {
    List<String> choices = Collections.unmodifiableList(Arrays.asList(words.split(" ", -1)));
    Key<T> key =
        new Key<>(
            name,
            Kind.CHOICE,
            label,
            help,
            text -> values.get(choose(name, text, choices)),
            value -> choices.get(values.indexOf(value)));
    key.choices = choices;
    return key.having(byDefault, traits);
  }

  public static Key<String> text(String name, String label, String help, Trait... traits) {
    return new Key<>(name, Kind.TEXT, label, help, text -> text, text -> text).having(null, traits);
  }

  public static Key<Boolean> toggle(String name, String label, String help, Trait... traits) {
    Function<String, Boolean> reader =
        text -> choose(name, text, Arrays.asList("true", "false")) == 0;
    return new Key<>(name, Kind.SWITCH, label, help, reader, String::valueOf).having(false, traits);
  }

  private Key<T> having(T newDefault, Trait... newTraits) {
    byDefault = newDefault;
    traits = Arrays.asList(newTraits);
    return this;
  }

  /** The same key, for a filter that has a default of its own. */
  public Key<T> withDefault(T value) {
    Key<T> key = new Key<>(name, kind, label, help, reader, writer);
    key.choices = choices;
    key.check = check;
    key.explanation = explanation;
    key.meanings = meanings;
    return key.having(value, traits.toArray(new Trait[0]));
  }

  /** The same key, with more words for a dialog's Help, and what each choice means, in order. */
  public Key<T> explained(String plainWords, String... ofChoices) {
    Key<T> key = withDefault(byDefault);
    key.explanation = plainWords;
    key.meanings = Arrays.asList(ofChoices);
    return key;
  }

  public String name() {
    return name;
  }

  public Kind kind() {
    return kind;
  }

  /** The name of the field in a dialog. */
  public String label() {
    return label;
  }

  /** One sentence. */
  public String help() {
    return help;
  }

  /** For someone who is new to the filter. */
  public String explanation() {
    return explanation;
  }

  /** Empty where the explanation says it all. */
  public String meaning(String choice) {
    return meanings.isEmpty() ? "" : meanings.get(choices.indexOf(choice));
  }

  public List<String> choices() {
    return choices;
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public T byDefault() {
    return byDefault;
  }

  /** Empty where there is no default, or where it follows another key or the image. */
  public String defaultText() {
    return byDefault == null ? "" : write(byDefault);
  }

  /** The one place where a user's text becomes a value. A switch that has none is on. */
  public T read(String text) {
    if (text == null ? kind != Kind.SWITCH : text.trim().isEmpty()) {
      throw new FilterException(
          name + " has no value. Write " + name + "=VALUE, with no space around the equals sign.");
    }
    return checked(reader.apply(text == null ? "true" : text));
  }

  public String write(T value) {
    return writer.apply(value);
  }

  T checked(T value) {
    return check.apply(value);
  }

  private Double checkedNumber(Double number) {
    if (!Double.isFinite(number) || (is(Trait.LENGTH) && number < 0)) {
      String range = Double.isFinite(number) ? "0 or more" : "a finite number";
      throw new FilterException(
          name + " must be " + range + ", not " + Numbers.format(number) + ".");
    }
    return number == 0 ? 0 : number;
  }

  private static int choose(String name, String text, List<String> valid) {
    int index = valid.indexOf(text.trim().toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new FilterException(
          name + " cannot be " + Words.quote(text) + ". Use one of: " + Words.list(valid) + ".");
    }
    return index;
  }

  @Override
  public String toString() {
    return name;
  }
}
