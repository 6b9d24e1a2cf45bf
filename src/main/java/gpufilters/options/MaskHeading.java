package gpufilters.options;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The title and header lines above a mask's numbers. A mistyped first row must not pass for one.
 */
final class MaskHeading {
  private static final Pattern SEPARATORS = Pattern.compile("[\\s,;\"]+");
  private static final Pattern NOT_A_NUMBER = Pattern.compile("(?i)[+-]?(nan|na|inf|infinity|#.*)");
  private static final Pattern WORD = Pattern.compile("\\p{L}{3}");

  /** Enough for a header above the widest mask. */
  private static final int MOST_CELLS = 4 * Limits.MASK_SIDE;

  private static final int MOST_LINES = 100;

  private final List<MaskLine> lines;

  MaskHeading(List<MaskLine> all) {
    int count = 0;
    while (count < Math.min(all.size(), MOST_LINES) && isHeading(all.get(count))) {
      count++;
    }
    if (count > 0 && count == all.size()) {
      throw all.get(0).error(Words.quote(all.get(0).text) + " is not a row of numbers.");
    }
    lines = all.subList(0, count);
  }

  int size() {
    return lines.size();
  }

  /** Whether the header shows that semicolons part the columns. */
  boolean hasSemicolons() {
    return !lines.isEmpty() && lines.get(size() - 1).text.contains(";");
  }

  /** How many columns the last line names, if commas, semicolons or tabs part its cells. */
  int columns() {
    String[] names =
        lines.isEmpty() ? new String[0] : lines.get(size() - 1).text.split("[,;\t]", -1);
    return (int) Arrays.stream(names).filter(name -> !name.trim().isEmpty()).count();
  }

  private static boolean isHeading(MaskLine line) {
    String[] cells = cells(line);
    return !MaskBrackets.opensAt(line)
        && cells.length > 0
        && !isNumber(cells[0])
        && Arrays.stream(cells).noneMatch(cell -> NOT_A_NUMBER.matcher(cell).matches())
        && Arrays.stream(cells)
            .anyMatch(cell -> !isNumber(cell) && Character.isLetter(cell.charAt(0)));
  }

  /** Refuses a heading that could be a row of this mask, and a first column of row numbers. */
  void check(int width, int height, float[] weights) {
    for (MaskLine line : lines) {
      String[] cells = cells(line);
      long numbers = Arrays.stream(cells).filter(MaskHeading::isNumber).count();
      boolean mistypedRow = cells.length == width && 2 * numbers >= width;
      boolean labelledRow =
          cells.length > width
              && Arrays.stream(cells, cells.length - width, cells.length)
                  .allMatch(MaskHeading::isNumber);
      if (numbers > 0 && (mistypedRow || labelledRow || !WORD.matcher(line.text).find())) {
        throw line.error(
            Words.quote(cells[0]) + " is not a number. If the line is a title, start it with #.");
      }
    }
    if (!lines.isEmpty() && width > 1 && height > 1 && countsRows(width, height, weights)) {
      MaskLine header = lines.get(size() - 1);
      if (width == height + 1 || cells(header).length == width - 1) {
        throw header.error(
            "the first column below this header seems to number the rows. Delete that column;"
                + " if it holds weights, delete the header.");
      }
    }
  }

  private static boolean countsRows(int width, int height, float[] weights) {
    for (int y = 1; y < height; y++) {
      if (weights[y * width] != weights[0] + y) {
        return false;
      }
    }
    return weights[0] == 0 || weights[0] == 1;
  }

  private static String[] cells(MaskLine line) {
    return Arrays.stream(SEPARATORS.split(line.text, MOST_CELLS))
        .filter(cell -> !cell.isEmpty())
        .toArray(String[]::new);
  }

  private static boolean isNumber(String cell) {
    return !Double.isNaN(MaskParser.value(cell));
  }
}
