package gpufilters.bench;

import static gpufilters.bench.MacroCase.PREFIX;
import static gpufilters.bench.MacroTimings.COMMANDS;
import static gpufilters.bench.MacroTimings.FILTERS_ON;
import static gpufilters.bench.MacroTimings.OFF;
import static gpufilters.bench.MacroTimings.ON;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The speed targets for macros under accelerate_builtins. */
final class MacroTargets {
  private MacroTargets() {}

  static List<Target> of(Results results, boolean gpu) {
    if (!gpu) {
      return List.of(gain(results, ".*", 1), gain(results, "nuclei", 3));
    }
    return List.of(
        ratio(results, ".*-(stack|movie)", ON, COMMANDS, true, 1.5),
        gain(results, ".*-movie", 30),
        gain(results, "background-50-stack", 20),
        gain(results, "background-10-stack", 200),
        gain(results, "nuclei", 15),
        ratio(results, "tirf|spots", FILTERS_ON, ON, true, 0.5));
  }

  private static Target gain(Results results, String names, double times) {
    return ratio(results, names, OFF, ON, false, times);
  }

  private static Target ratio(
      Results results, String names, String above, String below, boolean atMost, double bound) {
    Map<String, Double> figures = new LinkedHashMap<>();
    for (Result row : results.ours()) {
      String name = row.subject().name();
      if (name.matches(PREFIX + "(" + names + ")") && row.measure().equals(below)) {
        figures.put(name, results.median(name, Result.OURS, above) / row.median());
      }
    }
    return new Target(above + " / " + below, atMost, bound, figures);
  }
}
