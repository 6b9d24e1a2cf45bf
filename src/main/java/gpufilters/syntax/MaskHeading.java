package gpufilters.syntax;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The titles and header above a mask's numbers. A mistyped first row must not pass for one. */
final class MaskHeading {
  private static final Pattern SEPARATORS = Pattern.compile("[\\s,;\"]+");
  private static final Pattern NOT_A_NUMBER = Pattern.compile("(?i)[+-]?(nan|na|inf|infinity|#.*)");
  private static final Pattern WORD = Pattern.compile("\\p{L}{3}");
  private static final int MOST_LINES = 100;

  final List<MaskLine> lines;

  /** The last line, or nothing. */
  final String header;

  MaskHeading(List<MaskLine> all) {
    int count = 0;
    while (count < Math.min(all.size(), MOST_LINES) && isHeading(all.get(count))) {
      count++;
    }
    if (count > 0 && count == all.size()) {
      throw all.get(0).error(all.get(0).text, "is not a row of numbers.");
    }
    lines = all.subList(0, count);
    header = count == 0 ? "" : all.get(count - 1).text;
  }

  long namedColumns() {
    return Stream.of(header.split("[,;\t]")).filter(name -> !name.trim().isEmpty()).count();
  }

  private static boolean isHeading(MaskLine line) {
    String[] cells = cells(line.text);
    return !MaskBrackets.OPENING.matcher(line.text).lookingAt()
        && cells.length > 0
        && !isNumber(cells[0])
        && Stream.of(cells).noneMatch(cell -> NOT_A_NUMBER.matcher(cell).matches())
        && Stream.of(cells).anyMatch(cell -> Character.isLetter(cell.charAt(0)));
  }

  /** Refuses a heading that could be a row of this mask, and a first column of row numbers. */
  void check(int width, int height, float[] weights) {
    if (lines.isEmpty()) {
      return;
    }
    for (MaskLine line : lines) {
      String[] cells = cells(line.text);
      int extra = cells.length - width;
      long numbers = Stream.of(cells).filter(MaskHeading::isNumber).count();
      boolean mistyped = extra == 0 && 2 * numbers >= width;
      boolean labelled = extra > 0 && Stream.of(cells).skip(extra).allMatch(MaskHeading::isNumber);
      if (numbers > 0 && (mistyped || labelled || !WORD.matcher(line.text).find())) {
        throw line.error(cells[0], "is not a number. If the line is a title, start it with #.");
      }
    }
    boolean countsRows =
        (weights[0] == 0 || weights[0] == 1)
            && IntStream.range(1, height).allMatch(y -> weights[y * width] == weights[0] + y);
    boolean hasRoom = width == height + 1 || cells(header).length == width - 1;
    if (width > 1 && height > 1 && countsRows && hasRoom) {
      throw lines
          .get(lines.size() - 1)
          .error(
              "the first column below this header seems to number the rows. Delete that column;"
                  + " if it holds weights, delete the header.");
    }
  }

  /** Enough of them for a header above the widest mask. */
  private static String[] cells(String text) {
    String[] cells = SEPARATORS.split(text, 4 * Limits.MASK_SIDE);
    return Arrays.stream(cells).filter(cell -> !cell.isEmpty()).toArray(String[]::new);
  }

  private static boolean isNumber(String cell) {
    return !Double.isNaN(Numbers.fraction(cell));
  }
}
