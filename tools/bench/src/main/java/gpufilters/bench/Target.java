package gpufilters.bench;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A bound, and the figures that must keep to it.
 *
 * @param figures by case; NaN where one was not measured
 */
record Target(String what, boolean atMost, double bound, Map<String, Double> figures) {
  private List<Map.Entry<String, Double>> measured() {
    return figures.entrySet().stream().filter(figure -> !figure.getValue().isNaN()).toList();
  }

  private boolean keeps(double value) {
    return atMost ? value <= bound : value >= bound;
  }

  boolean isMeasured() {
    return !measured().isEmpty();
  }

  /** Only a target with all its figures is simply met. */
  String verdict() {
    if (!measured().stream().allMatch(figure -> keeps(figure.getValue()))) {
      return "MISSED";
    }
    int count = measured().size();
    return count == figures.size() ? "met" : "met in " + count + " of " + figures.size();
  }

  String text() {
    String cases =
        measured().stream()
            .map(
                figure ->
                    figure.getKey()
                        + " "
                        + TextTable.number(figure.getValue())
                        + (keeps(figure.getValue()) ? "" : "!"))
            .collect(Collectors.joining(", "));
    return verdict()
        + ": "
        + what
        + (atMost ? " <= " : " >= ")
        + TextTable.number(bound)
        + ": "
        + cases;
  }
}
