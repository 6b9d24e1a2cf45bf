package gpufilters.options;

import java.util.ArrayList;
import java.util.List;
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

  private MaskSeparators(boolean bracketed, boolean semicolonCells) {
    this.bracketed = bracketed;
    this.semicolonCells = semicolonCells;
  }

  /** The rows and plane breaks, with decimal points and nothing but spaces between the numbers. */
  static List<MaskLine> rows(List<MaskLine> lines, boolean bracketed, boolean semicolonHeader) {
    MaskSeparators separators =
        new MaskSeparators(bracketed, !bracketed && semicolonsPartCells(lines, semicolonHeader));
    lines.forEach(separators::addRows);
    return separators.normalised();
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
      line.with(text).addTo(rows);
      return;
    }
    int start = 0;
    while (start < text.length()) {
      int semicolon = text.indexOf(';', start);
      int end = semicolon < 0 ? text.length() : semicolon;
      line.with(text.substring(start, end).trim()).addTo(rows);
      start = end + 1;
    }
  }

  private List<MaskLine> normalised() {
    if (rows.stream().anyMatch(row -> row.text.indexOf(',') >= 0)) {
      rows.forEach(this::survey);
    }
    boolean decimalCommas = commasMarkDecimals();
    char separator = semicolonCells ? ';' : decimalCommas ? '\t' : ',';
    int indent = rows.isEmpty() ? 0 : emptyCellsBefore(rows.get(0).text, separator);
    for (int i = 0; i < rows.size(); i++) {
      MaskLine row = rows.get(i);
      if (!row.isPlaneBreak()) {
        if (emptyCellsBefore(row.text, separator) != indent || hasGap(row.text, separator)) {
          throw row.error("a cell is empty. Write 0 for no weight, and delete any row labels.");
        }
        String spaced = row.text.replace(separator, ' ').replace('\t', ' ');
        rows.set(i, row.with(decimalCommas ? spaced.replace(',', '.') : spaced));
      }
    }
    return rows;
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
