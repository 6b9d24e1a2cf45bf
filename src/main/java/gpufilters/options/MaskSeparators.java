package gpufilters.options;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides, for a whole mask at once, whether its semicolons end rows or cells and whether its
 * commas part numbers or mark decimals. Where both readings make sense it refuses.
 */
final class MaskSeparators {
  private static final Pattern QUOTED_DECIMAL =
      Pattern.compile("\"([+-]?\\d++),(\\d++(?:[eE][+-]?\\d++)?)\"");
  private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");
  private static final Pattern QUOTED_THOUSANDS = Pattern.compile('"' + THOUSANDS.pattern() + '"');

  /** As in 1.200,5 and 1,200.5. */
  private static final String GROUPED =
      "[+-]?[1-9]\\d{0,2}(?:(?:\\.\\d{3})++,|(?:,\\d{3})++\\.)\\d++";

  /** Such a number in a cell of its own: quoted, or with spaces, tabs or semicolons around it. */
  private static final Pattern GROUPED_CELL =
      Pattern.compile("(?<![^\\s;\"])" + GROUPED + "(?![^\\s;\"])");

  private final List<MaskLine> rows = new ArrayList<>();
  private final boolean bracketed;
  private final boolean semicolonCells;

  /** The first word that looks like a number with a decimal comma. */
  private MaskLine firstDecimal;

  private boolean allCouldBeThousands = true;
  private boolean hasSeparatingComma;
  private boolean hasCommaBeforeSpace;
  private boolean hasPoint;
  private boolean hasSeveralWords;
  private int emptyColumns = Integer.MAX_VALUE;

  private MaskSeparators(boolean bracketed, boolean semicolonCells) {
    this.bracketed = bracketed;
    this.semicolonCells = semicolonCells;
  }

  static MaskSeparators of(List<MaskLine> lines, boolean bracketed, boolean semicolonHeader) {
    MaskSeparators separators =
        new MaskSeparators(bracketed, !bracketed && semicolonsPartCells(lines, semicolonHeader));
    lines.forEach(separators::addRows);
    return separators;
  }

  /** So they do in a table of several lines that has one number between any two of them. */
  private static boolean semicolonsPartCells(List<MaskLine> lines, boolean semicolonHeader) {
    long breaks = lines.stream().filter(MaskLine::isPlaneBreak).count();
    boolean inner = false;
    for (MaskLine line : lines) {
      int wordsInCell = 0;
      int commasInCell = 0;
      int words = 0;
      boolean inWord = false;
      for (int i = 0; i < line.text.length(); i++) {
        char c = line.text.charAt(i);
        boolean wordCharacter = c != ';' && c > ' ';
        if (wordCharacter && !inWord) {
          wordsInCell++;
          inner |= ++words > 1;
        }
        inWord = wordCharacter;
        wordsInCell = c == ';' ? 0 : wordsInCell;
        commasInCell = c == ';' ? 0 : commasInCell + (c == ',' ? 1 : 0);
        if (wordsInCell > 1 || commasInCell > 1) {
          return false;
        }
      }
    }
    return inner && (semicolonHeader || lines.size() > 2 * breaks + 1);
  }

  private void addRows(MaskLine line) {
    String text = line.text;
    if (text.indexOf('"') >= 0) {
      if (QUOTED_THOUSANDS.matcher(text).find()) {
        throw line.error("a quoted comma may mark decimals or thousands. Write 1.024 or 1024.");
      }
      text = QUOTED_DECIMAL.matcher(text).replaceAll("$1.$2").replace("\"", "");
    }
    if (semicolonCells) {
      addRow(line, text);
      return;
    }
    int start = 0;
    while (start < text.length()) {
      int semicolon = text.indexOf(';', start);
      int end = semicolon < 0 ? text.length() : semicolon;
      addRow(line, text.substring(start, end).trim());
      start = end + 1;
    }
  }

  /** A row that is nothing but 1.200,5 is two cells of a CSV file. */
  private void addRow(MaskLine line, String row) {
    if (row.indexOf(',') >= 0 && row.indexOf('.') >= 0) {
      Matcher grouped = GROUPED_CELL.matcher(line.text.indexOf('"') < 0 ? row : line.text);
      if (grouped.find() && grouped.group().length() < grouped.regionEnd()) {
        throw line.error(
            Words.quote(grouped.group())
                + " has both a comma and a point. Write it without a mark for thousands, as 1200.5.");
      }
    }
    line.with(row).addTo(rows);
  }

  /** The rows and plane breaks, with decimal points and nothing but spaces between the numbers. */
  List<MaskLine> normalised() {
    if (rows.stream().anyMatch(row -> row.text.indexOf(',') >= 0)) {
      rows.forEach(this::survey);
    }
    boolean decimalCommas = commasMarkDecimals();
    char separator = semicolonCells ? ';' : decimalCommas ? '\t' : ',';
    int indent = indent(separator);
    for (int i = 0; i < rows.size(); i++) {
      MaskLine row = rows.get(i);
      if (!row.isPlaneBreak()) {
        if (emptyCellsBefore(row.text, separator) != indent || hasGap(row.text, separator)) {
          throw row.error("a cell is empty. Write 0 for no weight, and delete any row labels.");
        }
        int after = emptyCellsBefore(new StringBuilder(row.text).reverse().toString(), separator);
        emptyColumns = Math.min(emptyColumns, indent + after + row.outerTabs);
        String spaced = row.text.replace(separator, ' ').replace('\t', ' ');
        rows.set(i, row.with(decimalCommas ? spaced.replace(',', '.') : spaced));
      }
    }
    return rows;
  }

  /** How many outer cells are empty in every row, once they are normalised. */
  int emptyColumns() {
    return emptyColumns;
  }

  /** The empty cells that every row starts with. Under pandas' ",0,1,2" none should be filled. */
  private int indent(char separator) {
    boolean hasIndex = !rows.isEmpty() && rows.get(0).text.startsWith(",0,1,2");
    return rows.stream()
        .filter(row -> !row.isPlaneBreak())
        .limit(hasIndex ? 1 : Long.MAX_VALUE)
        .mapToInt(row -> emptyCellsBefore(row.text, separator))
        .min()
        .orElse(0);
  }

  private void survey(MaskLine row) {
    if (row.isPlaneBreak()) {
      return;
    }
    String text = row.text.replace('\t', ' ').replace(';', ' ');
    int words = 0;
    int start = 0;
    while (start < text.length() && !hasSeparatingComma) {
      int space = text.indexOf(' ', start);
      int end = space < 0 ? text.length() : space;
      if (end > start) {
        hasSeveralWords |= ++words > 1;
        surveyWord(row.with(text.substring(start, end)));
      }
      start = end + 1;
    }
  }

  private void surveyWord(MaskLine word) {
    boolean trailing = word.text.endsWith(",");
    String text = trailing ? word.text.substring(0, word.text.length() - 1) : word.text;
    hasCommaBeforeSpace |= trailing;
    hasPoint |= text.indexOf('.') >= 0;
    int comma = text.indexOf(',');
    if (comma < 0) {
      return;
    }
    if (comma > 0
        && comma == text.lastIndexOf(',')
        && comma + 1 < text.length()
        && Numbers.isDigit(text.charAt(comma - 1))
        && Numbers.isDigit(text.charAt(comma + 1))
        && text.indexOf('.') < 0
        && text.indexOf('/') < 0) {
      firstDecimal = firstDecimal == null ? word.with(text) : firstDecimal;
      allCouldBeThousands = allCouldBeThousands && THOUSANDS.matcher(text).matches();
    } else if (semicolonCells) {
      throw word.error(Words.quote(text) + " is not a number. Write weights such as -1 or 0.25.");
    } else {
      hasSeparatingComma = true;
    }
  }

  private boolean commasMarkDecimals() {
    if (firstDecimal == null || hasSeparatingComma) {
      return false;
    }
    if (!hasSeveralWords && (bracketed || hasPoint)) {
      return false;
    }
    if (!hasSeveralWords || hasCommaBeforeSpace || hasPoint || allCouldBeThousands) {
      throw firstDecimal.error(
          "the comma in "
              + Words.quote(firstDecimal.text)
              + " could mark decimals or thousands, or part two numbers. Write decimals with a"
              + " point, and put spaces between the numbers.");
    }
    return true;
  }

  private static int emptyCellsBefore(String row, char separator) {
    int count = 0;
    for (int i = 0; i < row.length() && (row.charAt(i) == separator || row.charAt(i) == ' '); i++) {
      count += row.charAt(i) == separator ? 1 : 0;
    }
    return count;
  }

  /** Whether two separators, or two tabs, stand between two numbers. */
  private static boolean hasGap(String row, char separator) {
    boolean afterNumber = false;
    int separators = 0;
    int tabs = 0;
    for (int i = 0; i < row.length(); i++) {
      char c = row.charAt(i);
      if (c == separator) {
        separators++;
      } else if (c == '\t') {
        tabs++;
      } else if (c != ' ') {
        if (afterNumber && (separators > 1 || (separators == 0 && tabs > 1))) {
          return true;
        }
        afterNumber = true;
        separators = 0;
        tabs = 0;
      }
    }
    return false;
  }
}
