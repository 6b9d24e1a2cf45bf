package gpufilters.options;

import gpufilters.FilterException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The value of {@code steps}: filters with their own keys. */
final class Chain {
  private final List<Options> steps;

  Chain(List<Options> steps) {
    if (steps.isEmpty()) {
      throw new FilterException(
          "The chain has no steps. Write, for example, steps=[median radius=2; gaussian sigma=1].");
    }
    Limits.checkSteps(steps.size());
    for (int i = 0; i < steps.size(); i++) {
      Options step = steps.get(i);
      inStep(i, () -> asStep(step));
    }
    this.steps = Collections.unmodifiableList(new ArrayList<>(steps));
  }

  static Chain parse(String text) {
    OptionScanner scanner = new OptionScanner(text, true);
    List<Options> steps = new ArrayList<>();
    for (String next = scanner.nextStepName(); next != null; next = scanner.nextStepName()) {
      Limits.checkSteps(steps.size() + 1);
      String name = next;
      steps.add(inStep(steps.size(), () -> scanner.readOptions(single(FilterKind.named(name)))));
    }
    return new Chain(steps);
  }

  /** Names the step, counted from 0, in any refusal. */
  static <T> T inStep(int index, Supplier<T> work) {
    try {
      return work.get();
    } catch (FilterException e) {
      throw new FilterException("Step " + (index + 1) + " of the chain: " + e.getMessage(), e);
    }
  }

  private static FilterKind single(FilterKind kind) {
    if (kind == FilterKind.CHAIN) {
      throw new FilterException("A chain cannot be a step. List its steps in this one.");
    }
    return kind;
  }

  private static Options asStep(Options step) {
    single(step.kind());
    for (Parameter shared : Keys.SHARED) {
      if (step.has(shared) && !Keys.PER_STEP.contains(shared)) {
        throw new FilterException(
            shared + " belongs to the whole chain. Give it outside the steps.");
      }
    }
    return step;
  }

  List<Options> steps() {
    return steps;
  }

  /** The text that parses to this chain. */
  @Override
  public String toString() {
    return steps.stream().map(Options::toString).collect(Collectors.joining("; "));
  }
}
