package gpufilters.cli.tiff;

import java.util.HashMap;
import java.util.Map;

/** An instrument's lines of key = value, in any order. The first of a key counts. */
final class InstrumentSettings {
  private final Map<String, String> values = new HashMap<>();

  InstrumentSettings(String text) {
    text.lines()
        .map(line -> line.split("=", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> values.putIfAbsent(pair[0].strip(), pair[1].strip()));
  }

  /** Empty if the key is missing. */
  String text(String key) {
    return values.getOrDefault(key, "");
  }

  /** NaN if the key is missing. */
  double number(String key) {
    return parse(text(key));
  }

  /** NaN for what is no number. */
  static double parse(String text) {
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
