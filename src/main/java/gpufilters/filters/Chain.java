package gpufilters.filters;

import gpufilters.FilterException;
import gpufilters.graph.Node;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.options.Step;
import gpufilters.syntax.Limits;
import gpufilters.syntax.OptionScanner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Filters one after another, in one graph. A chain can be a step of another. */
public final class Chain extends FilterKind {
  public static final Key<List<Options>> STEPS =
      new Key<>(
              "steps",
              Key.Kind.STEPS,
              "Steps",
              "Filters and their keys, one to a line or between semicolons.",
              Chain::parse,
              steps -> steps.stream().map(Options::toString).collect(Collectors.joining("; ")))
          .explained(
              "The filters to run, one to a line, each with its macro keys. An example of a line is"
                  + " \"gaussian sigma=10 subtract\".");

  Chain() {
    super(
        "chain",
        "Filter Chain",
        "Runs several filters in turn, each on the result of the one before.",
        "steps=[median radius=2; gaussian sigma=10 subtract]",
        STEPS);
  }

  /** A chain of these filters. A chain with no keys but its steps adds those steps. */
  public static Options of(List<Options> filters) {
    List<Options> steps = new ArrayList<>();
    for (Options filter : filters) {
      boolean isPlain = filter.has(STEPS) && Keys.SHARED.stream().noneMatch(filter::has);
      steps.addAll(isPlain ? filter.get(STEPS) : Collections.singletonList(filter));
    }
    return Options.of(Filters.CHAIN).with(STEPS, checked(steps));
  }

  public static List<Options> parse(String text) {
    return checked(read(text));
  }

  /** The steps in a text, of which there may be none. */
  public static List<Options> read(String text) {
    // Each inner chain is a step too, and counting first bounds the recursion.
    Limits.checkSteps(text.split("(?i)steps=", Limits.STEPS + 2).length - 1);
    OptionScanner scanner = new OptionScanner(text, Chain::isStepName);
    List<Options> steps = new ArrayList<>();
    for (String next = scanner.nextStepName(); next != null; next = scanner.nextStepName()) {
      Limits.checkSteps(steps.size() + 1);
      String name = next;
      steps.add(inStep(steps.size(), () -> Options.read(Filters.named(name), scanner)));
    }
    return steps;
  }

  private static boolean isStepName(String word) {
    return Filters.all().stream().map(FilterKind::shortName).anyMatch(word::equalsIgnoreCase);
  }

  private static int count(List<Options> steps) {
    return steps.stream()
        .mapToInt(step -> 1 + (step.has(STEPS) ? count(step.get(STEPS)) : 0))
        .sum();
  }

  public static List<Options> checked(List<Options> steps) {
    if (steps.isEmpty()) {
      throw new FilterException(
          "The chain has no steps. Write, for example, steps=[median radius=2; gaussian sigma=1].");
    }
    Limits.checkSteps(count(steps));
    return each(steps, Chain::asStep);
  }

  private static Options asStep(Options step) {
    Keys.SHARED.stream().filter(step::has).forEach(Keys::checkInStep);
    return step;
  }

  /** Changes a single filter, or each one in a chain. */
  public static Options map(Options options, UnaryOperator<Options> change) {
    return options.has(STEPS)
        ? options.with(STEPS, each(options.get(STEPS), step -> map(step, change)))
        : change.apply(options);
  }

  /** The single filters, as they were typed. */
  public static Stream<Options> filters(Options options) {
    return options.has(STEPS)
        ? options.get(STEPS).stream().flatMap(Chain::filters)
        : Stream.of(options);
  }

  private static List<Options> each(List<Options> steps, UnaryOperator<Options> work) {
    List<Options> results = new ArrayList<>();
    steps.forEach(step -> results.add(inStep(results.size(), () -> work.apply(step))));
    return Collections.unmodifiableList(results);
  }

  /** Names the step, counted from 0, in any refusal. */
  public static <T> T inStep(int index, Supplier<T> work) {
    try {
      return work.get();
    } catch (FilterException e) {
      String message = "Step " + (index + 1) + " of the chain: " + e.getMessage();
      // A filter's advice is written for a command of its own.
      boolean advisesOutput = message.endsWith(Keys.TO_FLOAT + "=32-bit.");
      throw new FilterException(
          advisesOutput ? message + " That goes outside the steps." : message, e);
    }
  }

  /** A step with what it takes from its chain. */
  public static Options within(Options chain, Options step) {
    Options scaled = step.with(Keys.SCALED, chain.given(Keys.SCALED));
    if (step.has(Keys.BORDER)) {
      return scaled;
    }
    Options valued = step.has(Keys.BORDER_VALUE) ? step : chain;
    return scaled
        .with(Keys.BORDER, chain.given(Keys.BORDER))
        .with(Keys.BORDER_VALUE, valued.given(Keys.BORDER_VALUE));
  }

  /** That is for each step to say. */
  @Override
  protected boolean canIgnoreOutside() {
    return true;
  }

  @Override
  protected void check(Options options) {
    if (!options.has(STEPS)) {
      throw new FilterException("The chain needs steps, such as " + example() + ".");
    }
    each(options.get(STEPS), step -> within(options, step).check());
  }

  @Override
  protected boolean spansPlanes(Options options) {
    return options.get(STEPS).stream().anyMatch(Options::spansPlanes);
  }

  @Override
  protected Node apply(Step chain, Node input) {
    List<Options> steps = chain.options().get(STEPS);
    Node result = input;
    for (int i = 0; i < steps.size(); i++) {
      Step step = chain.inner(within(chain.options(), steps.get(i)));
      Node before = result;
      result = inStep(i, () -> step.addTo(before));
    }
    return result;
  }
}
