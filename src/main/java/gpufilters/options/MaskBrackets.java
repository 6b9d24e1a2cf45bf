package gpufilters.options;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns an array as NumPy, MATLAB or JSON writes it into lines of numbers. */
final class MaskBrackets {
  /** What may stand before the first bracket, as in {@code k = np.array(}. */
  private static final Pattern OPENING =
      Pattern.compile("(?:[\\w.]++\\s*+=\\s*+)?(?:[\\w.]++\\(\\s*+){0,3}(?=[\\[{])");

  /** What may follow the last bracket. A factor may not: it would be lost. */
  private static final Pattern CLOSING =
      Pattern.compile("[\\s,;)]*+(?:dtype\\s*+=\\s*+[\\w.'\"<]++)?[\\s,;)]*+");

  private static final Pattern FLAT_BRACES = Pattern.compile("[^\\[{]*+\\{\\s*+(?![\\[{])");

  private final List<MaskLine> rows = new ArrayList<>();

  /** The lines of the innermost array being read. */
  private final List<MaskLine> pending = new ArrayList<>();

  private final StringBuilder text = new StringBuilder();
  private int depth;

  /** How many brackets have closed since one last opened. */
  private int closed;

  private boolean severalArrays;

  private MaskBrackets() {}

  static boolean opensAt(MaskLine line) {
    return OPENING.matcher(line.text).lookingAt();
  }

  /** Whether it opens ImageJ's text1 or a flat Java array, which list a square row after row. */
  static boolean listsSquare(MaskLine line) {
    return line.text.startsWith(Keys.MASK_ALIAS + "=")
        || FLAT_BRACES.matcher(line.text).lookingAt();
  }

  /** The first line must open an array. */
  static List<MaskLine> unwrap(List<MaskLine> lines) {
    MaskBrackets reader = new MaskBrackets();
    int last = lines.size() - 1;
    while (last > 0 && lastClose(lines.get(last)) < 0) {
      last--;
    }
    for (int i = 0; i < lines.size(); i++) {
      MaskLine line = lines.get(i);
      int end = i < last ? line.text.length() : lastClose(line) + 1;
      reader.read(line, i == 0 ? firstOpen(line) : 0, end);
      if (i == last && (reader.depth > 0 || reader.closed == 0)) {
        throw line.error("a bracket is never closed.");
      }
      if (!CLOSING.matcher(line.text).region(end, line.text.length()).matches()) {
        throw line.error(
            Words.quote(line.text.substring(end))
                + " follows the last bracket. Write any factor into the weights, as in 1/16,"
                + " or use normalize.");
      }
    }
    reader.endArray();
    return reader.rows;
  }

  private static int firstOpen(MaskLine line) {
    Matcher opening = OPENING.matcher(line.text);
    return opening.lookingAt() ? opening.end() : 0;
  }

  private static int lastClose(MaskLine line) {
    return Math.max(line.text.lastIndexOf(']'), line.text.lastIndexOf('}'));
  }

  private void read(MaskLine line, int start, int end) {
    for (int i = start; i < end; i++) {
      char c = line.text.charAt(i);
      if (c == '[' || c == '{') {
        open(line);
      } else if (c == ']' || c == '}') {
        if (--depth < 0) {
          throw line.error("a bracket closes that was never opened.");
        }
        closed++;
      } else if (closed == 0) {
        text.append(c);
      } else if (" \t,;".indexOf(c) < 0) {
        throw line.error(Words.quote(line.text.substring(i)) + " stands between the brackets.");
      }
    }
    endLine(line);
  }

  private void open(MaskLine line) {
    endLine(line);
    if (closed > 2) {
      throw line.error("the array has more than three dimensions.");
    }
    if (closed == 0 && !pending.isEmpty()) {
      throw line.error("a bracket opens in the middle of a row.");
    }
    if (closed > 0) {
      severalArrays = true;
      endArray();
    }
    if (closed == 2) {
      line.with(MaskText.PLANE_BREAK).addTo(rows);
    }
    closed = 0;
    depth++;
  }

  private void endLine(MaskLine line) {
    line.with(text.toString().trim()).addTo(pending);
    text.setLength(0);
  }

  /**
   * In a lone array a newline ends a row, as in MATLAB; among several, NumPy wrapped a long row.
   */
  private void endArray() {
    if (severalArrays && !pending.isEmpty()) {
      StringBuilder joined = new StringBuilder();
      pending.forEach(part -> joined.append(part.text).append(' '));
      pending.get(0).with(joined.toString().trim()).addTo(rows);
    } else {
      pending.forEach(part -> part.addTo(rows));
    }
    pending.clear();
  }
}
