package gpufilters.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns an array as NumPy, MATLAB or JSON writes it into lines of numbers. */
final class MaskBrackets {
  /** What may stand before the first bracket, as in {@code k = np.array(}. */
  static final Pattern OPENING =
      Pattern.compile("^(?:[\\w.]++\\s*+=\\s*+)?(?:[\\w.]++\\(\\s*+){0,3}(?=[\\[{])");

  /** ImageJ's text1 and a flat Java array list a square row after row. */
  static final Pattern LISTED_SQUARE = Pattern.compile("text1=|[^\\[{]*+\\{\\s*+(?![\\[{])");

  /** What may follow the last bracket. A factor may not: it would be lost. */
  private static final Pattern CLOSING =
      Pattern.compile("[\\s,;)]*+(?:dtype\\s*+=\\s*+[\\w.'\"<]++)?[\\s,;)]*+");

  private final List<MaskLine> rows = new ArrayList<>();
  private final List<MaskLine> innermost = new ArrayList<>();
  private int depth;

  /** How many brackets have closed since one last opened. */
  private int closed;

  private boolean severalArrays;

  private MaskBrackets() {}

  /** The first line must open an array. */
  static List<MaskLine> unwrap(List<MaskLine> lines) {
    MaskBrackets reader = new MaskBrackets();
    int last = lines.size() - 1;
    while (last > 0 && afterLastClose(lines.get(last).text) == 0) {
      last--;
    }
    for (int i = 0; i < lines.size(); i++) {
      MaskLine line = lines.get(i);
      String text = i == 0 ? OPENING.matcher(line.text).replaceFirst("") : line.text;
      int end = i < last ? text.length() : afterLastClose(text);
      StringTokenizer parts = new StringTokenizer(text.substring(0, end), "[]{}", true);
      while (parts.hasMoreTokens()) {
        reader.read(line.with(parts.nextToken()));
      }
      if (i == last && (reader.depth > 0 || reader.closed == 0)) {
        throw line.error("a bracket is never closed.");
      }
      if (!CLOSING.matcher(text.substring(end)).matches()) {
        throw line.error(
            text.substring(end),
            "follows the last bracket. Write any factor into the weights, as in 1/16, or use"
                + " normalize.");
      }
    }
    reader.endArray();
    return reader.rows;
  }

  private static int afterLastClose(String text) {
    return Math.max(text.lastIndexOf(']'), text.lastIndexOf('}')) + 1;
  }

  private void read(MaskLine part) {
    if (part.text.equals("[") || part.text.equals("{")) {
      open(part);
    } else if (part.text.equals("]") || part.text.equals("}")) {
      closed++;
      if (--depth < 0) {
        throw part.error("a bracket closes that was never opened.");
      }
    } else if (closed == 0) {
      part.with(part.text.trim()).addTo(innermost);
    } else if (new StringTokenizer(part.text, " \t,;").hasMoreTokens()) {
      throw part.error(part.text, "stands between the brackets.");
    }
  }

  private void open(MaskLine line) {
    if (closed > 2) {
      throw line.error("the array has more than three dimensions.");
    }
    if (closed == 0 && !innermost.isEmpty()) {
      throw line.error("a bracket opens in the middle of a row.");
    }
    severalArrays |= closed > 0;
    endArray();
    if (closed == 2) {
      line.with(MaskText.PLANE_BREAK).addTo(rows);
    }
    closed = 0;
    depth++;
  }

  /** In a lone array a newline ends a row, as in MATLAB; among several, NumPy wrapped a row. */
  private void endArray() {
    if (severalArrays && !innermost.isEmpty()) {
      String joined = innermost.stream().map(part -> part.text).collect(Collectors.joining(" "));
      innermost.get(0).with(joined).addTo(rows);
    } else {
      innermost.forEach(part -> part.addTo(rows));
    }
    innermost.clear();
  }
}
