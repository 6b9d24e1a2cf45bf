package gpufilters.engine.opencl;

import gpufilters.engine.network.Wiring;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Straight-line code under construction. Equal expressions are one value; unused ones vanish. */
final class Expressions implements Wiring {
  private final List<String> texts = new ArrayList<>();
  private final List<int[]> operands = new ArrayList<>();
  private final Map<String, Integer> values = new HashMap<>();
  private final Map<Integer, List<Integer>> resultsOf = new HashMap<>();

  @Override
  public int load(int x, int y, int z) {
    return value("LOAD(" + x + ", " + y + ", " + z + ")");
  }

  /** An operation whose operands commute. */
  int apply(String operation, int a, int b) {
    return value(operation + "(v" + Math.min(a, b) + ", v" + Math.max(a, b) + ")", a, b);
  }

  @Override
  public int low(int a, int b) {
    return apply("LOW", a, b);
  }

  @Override
  public int high(int a, int b) {
    return apply("HIGH", a, b);
  }

  @Override
  public void setResult(int index, int value) {
    resultsOf.computeIfAbsent(value, unused -> new ArrayList<>()).add(index);
  }

  private int value(String text, int... inputs) {
    return values.computeIfAbsent(
        text,
        unused -> {
          texts.add(text);
          operands.add(inputs);
          return texts.size() - 1;
        });
  }

  /** The definition of the macro NETWORK, with values in the order in which they were made. */
  String toMacro() {
    BitSet used = new BitSet();
    resultsOf.keySet().forEach(used::set);
    for (int value = used.length() - 1; value >= 0; value = used.previousSetBit(value - 1)) {
      for (int operand : operands.get(value)) {
        used.set(operand);
      }
    }
    StringBuilder macro = new StringBuilder("#define NETWORK");
    for (int value = used.nextSetBit(0); value >= 0; value = used.nextSetBit(value + 1)) {
      macro
          .append(" \\\n  Value v")
          .append(value)
          .append(" = ")
          .append(texts.get(value))
          .append(';');
      for (int index : resultsOf.getOrDefault(value, new ArrayList<>())) {
        macro.append(" results[").append(index).append("] = v").append(value).append(';');
      }
    }
    return macro.append('\n').toString();
  }
}
