package gpufilters.syntax;

import gpufilters.FilterException;
import gpufilters.graph.Mask;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a mask as people type, paste or save one. Nothing unreadable becomes a weight. */
public final class MaskParser {
  private final List<MaskLine> rows = new ArrayList<>();
  private int width;
  private int height;
  private int depth;

  /** Finds the size before any number is parsed, so that a huge mask is refused at once. */
  private MaskParser(List<MaskLine> lines) {
    for (MaskLine line : lines) {
      if (line.isPlaneBreak()) {
        endPlane();
      } else {
        int cells = line.words().countTokens();
        if (!rows.isEmpty() && cells != width) {
          throw unequalRow(lines, line, cells);
        }
        width = cells;
        rows.add(line);
      }
    }
    endPlane();
  }

  /** The mask in this text; otherwise an error with the line and the cause. */
  public static Mask parse(String text) {
    Limits.checkMaskText(text.length());
    refuseFlood(text);
    List<MaskLine> all = MaskLine.split(text);
    MaskHeading heading = new MaskHeading(all);
    List<MaskLine> body = all.subList(heading.lines.size(), all.size());
    String opening = body.isEmpty() ? "" : body.get(0).text;
    boolean bracketed = MaskBrackets.OPENING.matcher(opening).lookingAt();
    List<MaskLine> lines = bracketed ? MaskBrackets.unwrap(body) : body;
    MaskSeparators table = new MaskSeparators(lines, bracketed, heading.header.contains(";"));
    MaskParser mask = new MaskParser(table.rows);
    long namedColumns = heading.namedColumns();
    boolean mayListSquare = !bracketed || MaskBrackets.LISTED_SQUARE.matcher(opening).lookingAt();
    if (mask.rows.size() == 1
        && mayListSquare
        && namedColumns != mask.width
        && !lines.get(0).text.endsWith(";")) {
      mask.foldIntoSquare();
    }
    Limits.checkMask(mask.width, mask.height, mask.depth);
    FloatBuffer weights = FloatBuffer.allocate(mask.width * mask.height * mask.depth);
    mask.rows.forEach(row -> read(row, weights));
    heading.check(mask.width, mask.height, weights.array());
    if (!bracketed) {
      mask.checkTable(lines.get(0), table.emptyColumns, namedColumns);
    }
    return new Mask(mask.width, mask.height, mask.depth, weights.array());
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

  /** ImageJ's macros write a mask of 9, 25, 49... weights on one line. */
  private void foldIntoSquare() {
    int side = (int) Math.sqrt(width);
    if (side * side == width && side % 2 == 1) {
      width = side;
      height = side;
    }
  }

  private void endPlane() {
    int inPlane = rows.size() - depth * height;
    if (inPlane > 0 && depth > 0 && inPlane != height) {
      throw rows.get(rows.size() - 1)
          .error(
              ("the plane that ends here has " + inPlane + " rows, but the first has " + height)
                  + ". Make all planes equally tall.");
    }
    if (inPlane > 0) {
      height = inPlane;
      depth++;
    }
  }

  /** A word in either row is the likelier cause, so that is looked for first. */
  private FilterException unequalRow(List<MaskLine> lines, MaskLine line, int cells) {
    MaskLine first = rows.get(0);
    if (Math.max(width, cells) <= Limits.MASK_SIDE) {
      read(first, FloatBuffer.allocate(width));
      read(line, FloatBuffer.allocate(cells));
    }
    long alike = lines.stream().filter(each -> each.words().countTokens() == cells).count();
    boolean firstIsOdd = rows.size() == 1 && (first.outerTabs > line.outerTabs || alike > 1);
    int own = firstIsOdd ? width : cells;
    return (firstIsOdd ? first : line)
        .error(
            ("this row has " + own + (own == 1 ? " weight" : " weights"))
                + (firstIsOdd ? ", but the next has " + cells : ", but the first has " + width)
                + ". Make all rows equally long, and write 0 for no weight.");
  }

  private void checkTable(MaskLine first, int emptyColumns, long namedColumns) {
    // Spreadsheets pad rows, so an empty outer column passes unless it seems a part of the mask.
    boolean isNamed = namedColumns > width && namedColumns <= width + emptyColumns;
    boolean seemsNarrow = width % 2 == 0 || (width < height && width + emptyColumns >= height);
    if (emptyColumns > 0 && (isNamed || (width != height && seemsNarrow))) {
      throw rows.get(0)
          .error(
              "the first or last cell is empty, here and in every row. Write 0 for no weight, or"
                  + " delete that column with its separators.");
    }
    // pandas writes 0,1,2 above the rows unless it is told not to.
    if (width > 2 && height == width + 1 && first.text.equals(columnNumbers())) {
      throw first.error(
          "this row seems to number the columns. Delete it; if it holds weights, put spaces"
              + " between them.");
    }
  }

  private String columnNumbers() {
    return IntStream.range(0, width).mapToObj(Integer::toString).collect(Collectors.joining(","));
  }

  private static void read(MaskLine row, FloatBuffer weights) {
    for (StringTokenizer cells = row.words(); cells.hasMoreTokens(); ) {
      String cell = cells.nextToken();
      float weight = (float) Numbers.fraction(cell);
      if (Float.isNaN(weight)) {
        throw row.error(
            cell,
            "is not a number. Write weights such as -1, 0.25, 1e-3 or 1/16, and start a comment"
                + " with #.");
      }
      if (Float.isInfinite(weight)) {
        throw row.error(cell, "is infinite, or too large for a 32-bit weight.");
      }
      weights.put(weight);
    }
  }
}
