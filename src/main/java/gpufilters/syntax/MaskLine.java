package gpufilters.syntax;

import gpufilters.FilterException;
import java.io.BufferedReader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.StringTokenizer;
import java.util.regex.Pattern;

/** A line of a mask's text, or a row cut from one, with the number that messages give it. */
final class MaskLine {
  /** The rows and plane breaks of the tallest and deepest mask. */
  private static final int MOST_LINES = (Limits.MASK_SIDE + 1) * (Limits.MASK_SIDE + 1);

  /** A backslash and an n end a line too: that is what arrives from a shell. */
  private static final Pattern ESCAPED_END = Pattern.compile("\\\\n(?!\\p{L})");

  /** Also a Markdown fence; but not a spreadsheet's #DIV/0!, nor the sign in "25 %". */
  private static final Pattern COMMENT =
      Pattern.compile(
          "(?s)(?:#(?!N/A|NV|[A-Z/0]{3,8}[!?])|//|^```"
              + "|(?<![\0- \\d０-９])([\0- ]*+)%|(?<![\0- ])([\0- ]++)% *+\\p{L}).*");

  private static final Pattern PLAIN = Pattern.compile("[0123456789.eE+ \t,;-]*+");
  private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");
  private static final Pattern SPACE = Pattern.compile("[\\p{Z}&&[^ ]]");
  private static final String DASHES = "‐‑‒–" + Numbers.UNICODE_MINUS;
  private static final Pattern BLANK = Pattern.compile("[ \t,;\"]*+");
  private static final Pattern PLANE_BREAK = Pattern.compile("\"?-{3,}+\"?[\\s,;]*+");

  final int number;
  final String text;

  /** The empty cells at both ends of a row of tabs, which trimming has taken from the text. */
  final int outerTabs;

  private MaskLine(int number, String text, int outerTabs) {
    this.number = number;
    this.text = text;
    this.outerTabs = outerTabs;
  }

  /** The lines that hold more than comments and separators, with plain spaces and minus signs. */
  static List<MaskLine> split(String text) {
    String broken = text.contains("\\") ? ESCAPED_END.matcher(text).replaceAll("\r\n") : text;
    broken = broken.replace("\u0085", "\r\n").replace("\u2028", "\r\n");
    Iterator<String> typed = new BufferedReader(new StringReader(broken)).lines().iterator();
    List<MaskLine> lines = new ArrayList<>();
    for (int number = 1; typed.hasNext(); number++) {
      String line = clean(typed.next());
      int inner = countTabs(line.trim());
      new MaskLine(number, line.trim(), inner == 0 ? 0 : countTabs(line) - inner).addTo(lines);
    }
    return lines;
  }

  private static String clean(String line) {
    if (PLAIN.matcher(line).matches()) {
      return line;
    }
    String spaced = SPACE.matcher(INVISIBLE.matcher(line).replaceAll("")).replaceAll(" ");
    char[] chars = COMMENT.matcher(spaced).replaceFirst("$1$2").toCharArray();
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      // East Asian keyboards type wide forms of ASCII.
      chars[i] = DASHES.indexOf(c) >= 0 ? '-' : c >= '！' && c <= '～' ? (char) (c - '！' + '!') : c;
    }
    return new String(chars);
  }

  private static int countTabs(String text) {
    return text.length() - text.replace("\t", "").length();
  }

  /** Adds this line unless it is empty, as a spreadsheet's row of bare separators is. */
  void addTo(List<MaskLine> lines) {
    if (BLANK.matcher(text).matches()) {
      return;
    }
    if (lines.size() == MOST_LINES) {
      throw Limits.maskTooLarge("over a million rows");
    }
    lines.add(this);
  }

  MaskLine with(String otherText) {
    return new MaskLine(number, otherText, outerTabs);
  }

  StringTokenizer words() {
    return new StringTokenizer(text, " \t;");
  }

  boolean isPlaneBreak() {
    return PLANE_BREAK.matcher(text).matches();
  }

  FilterException error(String problem) {
    return new FilterException("Line " + number + " of the mask: " + problem);
  }

  FilterException error(String part, String problem) {
    return error(Words.quote(part) + " " + problem);
  }
}
