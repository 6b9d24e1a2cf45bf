package gpufilters.options;

import gpufilters.filter.Mask;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a mask as people type, paste or save one. Nothing unreadable becomes a weight. */
public final class MaskParser {
  private static final int LONGEST_NUMBER = 400;

  private final List<MaskLine> rows = new ArrayList<>();
  private int width;
  private int height;
  private int depth;

  private MaskParser() {}

  /** The mask in this text; otherwise an error with the line and the cause. */
  public static Mask parse(String text) {
    Limits.checkMaskText(text.length());
    refuseFlood(text);
    List<MaskLine> all = MaskLine.split(text);
    MaskHeading heading = new MaskHeading(all);
    List<MaskLine> lines = all.subList(heading.size(), all.size());
    boolean bracketed = !lines.isEmpty() && MaskBrackets.opensAt(lines.get(0));
    boolean mayListSquare = !bracketed || MaskBrackets.listsSquare(lines.get(0));
    if (bracketed) {
      lines = MaskBrackets.unwrap(lines);
    }
    MaskSeparators separators = MaskSeparators.of(lines, bracketed, heading.hasSemicolons());
    MaskParser parser = new MaskParser();
    parser.measure(separators.normalised());
    if (parser.rows.size() == 1
        && mayListSquare
        && heading.columns() != parser.width
        && !lines.get(0).text.endsWith(";")) {
      parser.foldIntoSquare();
    }
    Limits.checkMask(parser.width, parser.height, parser.depth);
    float[] weights = parser.weights();
    heading.check(parser.width, parser.height, weights);
    if (!bracketed) {
      parser.refuseEmptyColumn(separators.emptyColumns(), heading.columns());
    }
    if (!bracketed && parser.height == parser.width + 1) {
      refuseColumnNumbers(lines.get(0), parser.width);
    }
    return new Mask(parser.width, parser.height, parser.depth, weights);
  }

  /** One quick pass spares the careful ones a text that has far too many numbers. */
  private static void refuseFlood(String text) {
    boolean isFlat = Stream.of(MaskText.PLANE_BREAK, "[", "{").noneMatch(text::contains);
    int most = isFlat ? Limits.MASK_SIDE * Limits.MASK_SIDE : Limits.MASK_WEIGHTS;
    int numbers = 0;
    char previous = ' ';
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Numbers.isDigit(c) && (previous <= ' ' || previous == ';' || previous == '[')) {
        numbers++;
      }
      // The margin is for numbers in titles and comments.
      if (numbers > most + most / 10) {
        throw Limits.maskTooLarge("too many weights");
      }
      previous = c;
    }
  }

  /** A decimal or a fraction such as 1/16; otherwise NaN. */
  static double value(String cell) {
    if (cell.length() > LONGEST_NUMBER) {
      return Double.NaN;
    }
    int slash = cell.indexOf('/');
    return slash < 0
        ? Numbers.decimal(cell)
        : Numbers.decimal(cell.substring(0, slash)) / Numbers.decimal(cell.substring(slash + 1));
  }

  /** Finds the size before any number is parsed, so that a huge mask is refused at once. */
  private void measure(List<MaskLine> lines) {
    int inPlane = 0;
    for (MaskLine line : lines) {
      if (line.isPlaneBreak()) {
        endPlane(inPlane);
        inPlane = 0;
        continue;
      }
      int cells = countCells(line.text);
      if (rows.isEmpty()) {
        width = cells;
      } else if (cells != width) {
        throw unequalRow(lines, line, cells);
      }
      rows.add(line);
      inPlane++;
    }
    endPlane(inPlane);
  }

  /** A word in either row is the likelier cause, so that is looked for first. */
  private RuntimeException unequalRow(List<MaskLine> lines, MaskLine line, int cells) {
    if (Math.max(width, cells) <= Limits.MASK_SIDE) {
      readRow(rows.get(0), new float[width], 0);
      readRow(line, new float[cells], 0);
    }
    boolean firstIsOdd =
        rows.size() == 1
            && (rows.get(0).outerTabs > line.outerTabs
                || lines.stream().filter(each -> countCells(each.text) == cells).count() > 1);
    int own = firstIsOdd ? width : cells;
    return (firstIsOdd ? rows.get(0) : line)
        .error(
            ("this row has " + own + (own == 1 ? " weight" : " weights"))
                + (firstIsOdd ? ", but the next has " + cells : ", but the first has " + width)
                + ". Make all rows equally long, and write 0 for no weight.");
  }

  /**
   * Spreadsheets pad rows with separators, so an empty outer column passes unless the header or the
   * shape suggests that it is part of the mask.
   */
  private void refuseEmptyColumn(int emptyColumns, int namedColumns) {
    boolean isNamed = namedColumns > width && namedColumns <= width + emptyColumns;
    boolean seemsNarrow = width % 2 == 0 || (width < height && width + emptyColumns >= height);
    if (emptyColumns > 0 && (isNamed || (width != height && seemsNarrow))) {
      throw rows.get(0)
          .error(
              "the first or last cell is empty, here and in every row. Write 0 for no weight, or"
                  + " delete that column with its separators.");
    }
  }

  private void endPlane(int rowsInPlane) {
    if (rowsInPlane == 0) {
      return;
    }
    if (depth > 0 && rowsInPlane != height) {
      throw rows.get(rows.size() - 1)
          .error(
              "the plane that ends here has "
                  + rowsInPlane
                  + " rows, but the first has "
                  + height
                  + ". Make all planes equally tall.");
    }
    height = rowsInPlane;
    depth++;
  }

  /** ImageJ's macros write a mask of 9, 25, 49... weights on one line. */
  private void foldIntoSquare() {
    int side = (int) Math.sqrt(width);
    if (side * side == width && side % 2 == 1) {
      width = side;
      height = side;
    }
  }

  /** pandas writes 0,1,2 above the rows unless it is told not to. */
  private static void refuseColumnNumbers(MaskLine first, int width) {
    String numbers =
        IntStream.range(0, width).mapToObj(Integer::toString).collect(Collectors.joining(","));
    if (width > 2 && first.text.equals(numbers)) {
      throw first.error(
          "this row seems to number the columns. Delete it; if it holds weights, put spaces"
              + " between them.");
    }
  }

  private static int countCells(String row) {
    int cells = 0;
    for (int i = 0; i < row.length(); i++) {
      if (row.charAt(i) != ' ' && (i == 0 || row.charAt(i - 1) == ' ')) {
        cells++;
      }
    }
    return cells;
  }

  private float[] weights() {
    float[] weights = new float[width * height * depth];
    int filled = 0;
    for (MaskLine row : rows) {
      filled = readRow(row, weights, filled);
    }
    return weights;
  }

  /** Returns the index after the row's last weight. */
  private static int readRow(MaskLine row, float[] weights, int offset) {
    int next = offset;
    int start = 0;
    while (start < row.text.length()) {
      int space = row.text.indexOf(' ', start);
      int end = space < 0 ? row.text.length() : space;
      if (end > start) {
        weights[next++] = weight(row, row.text.substring(start, end));
      }
      start = end + 1;
    }
    return next;
  }

  private static float weight(MaskLine row, String cell) {
    float weight = (float) value(cell);
    if (Float.isNaN(weight)) {
      throw row.error(
          Words.quote(cell)
              + " is not a number. Write weights such as -1, 0.25, 1e-3 or 1/16, and start a"
              + " comment with #.");
    }
    if (Float.isInfinite(weight)) {
      throw row.error(Words.quote(cell) + " is infinite, or too large for a 32-bit weight.");
    }
    return weight;
  }
}
