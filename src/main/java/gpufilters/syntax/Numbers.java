package gpufilters.syntax;

import gpufilters.FilterException;

/** Numbers as text, the same under every locale. */
public final class Numbers {
  static final char UNICODE_MINUS = '−';

  private static final int LONGEST_NUMBER = 400;
  private static final double LARGEST_PLAIN_INTEGER = 1e15;

  private Numbers() {}

  /** The finite value of a key. */
  public static double parse(String key, String text) {
    double value = decimal(text.replace(UNICODE_MINUS, '-'));
    if (!Double.isFinite(value)) {
      String advice = text.contains(",") ? " Write decimals with a point, as in 1.5." : "";
      throw new FilterException(
          key + " must be a finite number, not " + Words.quote(text) + "." + advice);
    }
    return value;
  }

  /** NaN unless the text is a plain decimal: Java's own parser also takes 1f, 0x1p3 and NaN. */
  static double decimal(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!isDigit(c) && "+-.eE".indexOf(c) < 0) {
        return Double.NaN;
      }
    }
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  /** A decimal or a fraction such as 1/16; otherwise NaN. */
  static double fraction(String text) {
    if (text.length() > LONGEST_NUMBER) {
      return Double.NaN;
    }
    int slash = text.indexOf('/');
    return slash < 0
        ? decimal(text)
        : decimal(text.substring(0, slash)) / decimal(text.substring(slash + 1));
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** Text that reads back as exactly this value. */
  public static String format(double value) {
    boolean whole = value == Math.rint(value) && Math.abs(value) < LARGEST_PLAIN_INTEGER;
    return whole ? Long.toString((long) value) : Double.toString(value);
  }

  /** Text that reads back, through a double, as exactly this weight. */
  static String formatWeight(float weight) {
    if (weight != Math.rint(weight)) {
      String brief = Float.toString(weight);
      if ((float) Double.parseDouble(brief) == weight) {
        return brief;
      }
    }
    return format(weight);
  }
}
