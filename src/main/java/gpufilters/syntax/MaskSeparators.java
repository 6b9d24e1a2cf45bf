package gpufilters.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides, for a whole mask at once, whether its semicolons end rows or cells and whether its
 * commas part numbers or mark decimals. Where both readings make sense it refuses.
 */
final class MaskSeparators {
  private static final Pattern CROWDED_CELL = Pattern.compile("[^;\0- ][\0- ]++[^;\0- ]|,[^;,]*+,");
  private static final Pattern TWO_WORDS = Pattern.compile("[^;\0- ][;\0- ]++[^;\0- ]");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[^,./]++(?<=\\d),\\d[^,./]*+");
  private static final Pattern COMMA_AFTER_WORD = Pattern.compile(",(?![^ \t;])");
  private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");
  private static final Pattern QUOTED_THOUSANDS = Pattern.compile("\"" + THOUSANDS + "\"");
  private static final Pattern QUOTED_DECIMAL =
      Pattern.compile("\"([+-]?\\d++),(\\d++(?:[eE][+-]?\\d++)?)\"");

  /** A cell such as 1.200,5 or 1,200.5. A row that is nothing else is two cells of a CSV file. */
  private static final Pattern GROUPED =
      Pattern.compile(
          "(?<![^\\s;\"])[+-]?[1-9]\\d{0,2}(?:(?:\\.\\d{3})++,|(?:,\\d{3})++\\.)\\d++(?![^\\s;\"])");

  /** The rows and plane breaks, with decimal points and nothing but spaces between the numbers. */
  final List<MaskLine> rows = new ArrayList<>();

  /** How many outer cells are empty in every row. */
  final int emptyColumns;

  private final boolean semicolonCells;

  MaskSeparators(List<MaskLine> lines, boolean bracketed, boolean semicolonHeader) {
    long breaks = lines.stream().filter(MaskLine::isPlaneBreak).count();
    // A table of several lines, with one number between any two semicolons.
    semicolonCells =
        !bracketed
            && (semicolonHeader || lines.size() > 2 * breaks + 1)
            && lines.stream().noneMatch(line -> CROWDED_CELL.matcher(line.text).find())
            && lines.stream().anyMatch(line -> TWO_WORDS.matcher(line.text).find());
    lines.forEach(this::addRows);
    emptyColumns = normalise(commasMarkDecimals(bracketed));
  }

  private void addRows(MaskLine line) {
    boolean quoted = line.text.contains("\"");
    if (quoted && QUOTED_THOUSANDS.matcher(line.text).find()) {
      throw line.error("a quoted comma may mark decimals or thousands. Write 1.024 or 1024.");
    }
    String text =
        quoted
            ? QUOTED_DECIMAL.matcher(line.text).replaceAll("$1.$2").replace("\"", "")
            : line.text;
    if (semicolonCells) {
      addRow(line, text);
      return;
    }
    for (StringTokenizer parts = new StringTokenizer(text, ";"); parts.hasMoreTokens(); ) {
      addRow(line, parts.nextToken().trim());
    }
  }

  private void addRow(MaskLine line, String row) {
    if (row.contains(",") && row.contains(".")) {
      Matcher grouped = GROUPED.matcher(line.text.contains("\"") ? line.text : row);
      if (grouped.find() && grouped.group().length() < grouped.regionEnd()) {
        throw line.error(
            grouped.group(),
            "has both a comma and a point. Write it without a mark for thousands, as 1200.5.");
      }
    }
    line.with(row).addTo(rows);
  }

  private boolean commasMarkDecimals(boolean bracketed) {
    MaskLine first = null;
    boolean couldBeThousands = true;
    for (MaskLine row : rows) {
      boolean hasComma = row.text.contains(",") && !row.isPlaneBreak();
      for (StringTokenizer words = row.words(); hasComma && words.hasMoreTokens(); ) {
        String word = words.nextToken();
        word = word.endsWith(",") ? word.substring(0, word.length() - 1) : word;
        if (DECIMAL_COMMA.matcher(word).matches()) {
          first = first == null ? row.with(word) : first;
          couldBeThousands = couldBeThousands && THOUSANDS.matcher(word).matches();
        } else if (word.contains(",") && semicolonCells) {
          throw row.error(word, "is not a number. Write weights such as -1 or 0.25.");
        } else if (word.contains(",")) {
          return false;
        }
      }
    }
    return first != null && readsAsDecimal(first, couldBeThousands, bracketed);
  }

  /** Judges the first of a mask's commas, where each stands between two digits. */
  private boolean readsAsDecimal(MaskLine first, boolean couldBeThousands, boolean bracketed) {
    boolean hasPoint = anyRow(row -> row.text.contains("."));
    boolean severalWords = anyRow(row -> row.words().countTokens() > 1);
    if (!severalWords && (bracketed || hasPoint)) {
      return false;
    }
    if (!severalWords
        || hasPoint
        || couldBeThousands
        || anyRow(row -> COMMA_AFTER_WORD.matcher(row.text).find())) {
      throw first.error(
          ("the comma in " + Words.quote(first.text) + " could mark decimals or thousands, or part")
              + " two numbers. Write decimals with a point, and put spaces between the numbers.");
    }
    return true;
  }

  private boolean anyRow(Predicate<MaskLine> test) {
    return rows.stream().anyMatch(row -> !row.isPlaneBreak() && test.test(row));
  }

  /** Puts spaces for separators and points for decimal commas, and counts the empty columns. */
  private int normalise(boolean decimalCommas) {
    char mark = semicolonCells ? ';' : decimalCommas ? '\t' : ',';
    Pattern gap =
        Pattern.compile(
            "[^S\t ](?:(?:[\t ]*+S){2}[S\t ]*+|(?: *+\t){2}[\t ]*+)[^S\t ]".replace('S', mark));
    // Under pandas' ",0,1,2", no row's first cell should be filled.
    int indent =
        rows.stream()
            .filter(row -> !row.isPlaneBreak())
            .limit(!rows.isEmpty() && rows.get(0).text.startsWith(",0,1,2") ? 1 : Long.MAX_VALUE)
            .mapToInt(row -> emptyCellsBefore(row.text, mark))
            .min()
            .orElse(0);
    int empty = Integer.MAX_VALUE;
    for (int i = 0; i < rows.size(); i++) {
      MaskLine row = rows.get(i);
      if (!row.isPlaneBreak()) {
        String spaced = row.text.replace(mark, ' ').replace('\t', ' ');
        if (emptyCellsBefore(row.text, mark) != indent
            || (!spaced.equals(row.text) && gap.matcher(row.text).find())) {
          throw row.error("a cell is empty. Write 0 for no weight, and delete any row labels.");
        }
        int after = emptyCellsBefore(new StringBuilder(row.text).reverse().toString(), mark);
        empty = Math.min(empty, indent + after + row.outerTabs);
        rows.set(i, row.with(decimalCommas ? spaced.replace(',', '.') : spaced));
      }
    }
    return empty;
  }

  private static int emptyCellsBefore(String row, char mark) {
    int count = 0;
    for (int i = 0; i < row.length() && (row.charAt(i) == mark || row.charAt(i) == ' '); i++) {
      count += row.charAt(i) == mark ? 1 : 0;
    }
    return count;
  }
}
