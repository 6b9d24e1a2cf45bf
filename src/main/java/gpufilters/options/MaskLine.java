package gpufilters.options;

import gpufilters.FilterException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A line of a mask's text, or a row cut from one, with the number that messages give it. */
final class MaskLine {
  /** The rows and plane breaks of the tallest and deepest mask. */
  private static final int MOST_LINES = (Limits.MASK_SIDE + 1) * (Limits.MASK_SIDE + 1);

  /** A spreadsheet's failed formula, which must not pass for a comment. */
  private static final Pattern CELL_ERROR = Pattern.compile("#(N/A|NV|[A-Z/0]{3,8}[!?])");

  private static final Pattern PLANE_BREAK = Pattern.compile("\"?-{3,}+\"?[\\s,;]*+");

  /** From an ASCII character to the wide form that East Asian keyboards type. */
  private static final int FULL_WIDTH_OFFSET = 0xfee0;

  final int number;
  final String text;

  /** The empty cells at both ends of a row of tabs, which trimming has taken from the text. */
  final int outerTabs;

  private MaskLine(int number, String text, int outerTabs) {
    this.number = number;
    this.text = text;
    this.outerTabs = outerTabs;
  }

  private static MaskLine trimmed(int number, String whole) {
    String text = whole.trim();
    int inner = countTabs(text);
    return new MaskLine(number, text, inner == 0 ? 0 : countTabs(whole) - inner);
  }

  private static int countTabs(String text) {
    return (int) text.chars().filter(c -> c == '\t').count();
  }

  /** The lines that hold more than comments and separators, with plain spaces and minus signs. */
  static List<MaskLine> split(String text) {
    List<MaskLine> lines = new ArrayList<>();
    int number = 1;
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      int breakLength = i == text.length() ? 1 : lineBreakAt(text, i);
      if (breakLength > 0) {
        trimmed(number++, clean(text, start, i)).addTo(lines);
        start = i + breakLength;
        i = start - 1;
      }
    }
    return lines;
  }

  /** A backslash and an n count too: that is what arrives from a shell. */
  private static int lineBreakAt(String text, int i) {
    char c = text.charAt(i);
    if ((c == '\r' && text.startsWith("\n", i + 1)) || (c == '\\' && isEscapedBreak(text, i))) {
      return 2;
    }
    return c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 ? 1 : 0;
  }

  private static boolean isEscapedBreak(String text, int i) {
    return text.startsWith("n", i + 1)
        && (i + 2 == text.length() || !Character.isLetter(text.charAt(i + 2)));
  }

  private static String clean(String text, int start, int end) {
    StringBuilder line = new StringBuilder(end - start);
    for (int i = start; i < end && !startsComment(text, i, end, line); i++) {
      char c = text.charAt(i);
      if (c == Numbers.UNICODE_MINUS || (c >= 0x2010 && c <= 0x2013)) {
        line.append('-');
      } else if (c >= FULL_WIDTH_OFFSET + '!' && c <= FULL_WIDTH_OFFSET + '~') {
        line.append((char) (c - FULL_WIDTH_OFFSET));
      } else if (c > 0x7f && Character.isSpaceChar(c)) {
        line.append(' ');
      } else if (c < 0x80 || Character.getType(c) != Character.FORMAT) {
        line.append(c);
      }
    }
    return line.toString();
  }

  private static boolean startsComment(String text, int i, int end, StringBuilder before) {
    switch (text.charAt(i)) {
      case '#':
        return !CELL_ERROR.matcher(text).region(i, end).lookingAt();
      case '/':
        return text.startsWith("/", i + 1);
      case '`':
        // A Markdown fence, pasted along with the mask.
        return before.length() == 0 && text.startsWith("```", i);
      case '%':
        // MATLAB's comment, but not the sign in "25 %".
        int last = before.length() - 1;
        while (last >= 0 && before.charAt(last) <= ' ') {
          last--;
        }
        boolean afterNumber = last >= 0 && Numbers.isDigit(before.charAt(last));
        return !afterNumber || (last < before.length() - 1 && isWordAt(text, i + 1, end));
      default:
        return false;
    }
  }

  private static boolean isWordAt(String text, int start, int end) {
    int i = start;
    while (i < end && text.charAt(i) == ' ') {
      i++;
    }
    return i < end && Character.isLetter(text.charAt(i));
  }

  /** Adds this line unless it is empty, as a spreadsheet's row of bare separators is. */
  void addTo(List<MaskLine> lines) {
    for (int i = 0; i < text.length(); i++) {
      if (" \t,;\"".indexOf(text.charAt(i)) < 0) {
        if (lines.size() == MOST_LINES) {
          throw Limits.maskTooLarge("over a million rows");
        }
        lines.add(this);
        return;
      }
    }
  }

  MaskLine with(String otherText) {
    return new MaskLine(number, otherText, outerTabs);
  }

  boolean isPlaneBreak() {
    return PLANE_BREAK.matcher(text).matches();
  }

  FilterException error(String problem) {
    return new FilterException("Line " + number + " of the mask: " + problem);
  }
}
