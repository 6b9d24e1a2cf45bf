package gpufilters.syntax;

import gpufilters.FilterException;
import java.util.function.Predicate;

/**
 * Reads {@code key=value} pairs and switches. A value is bare, in brackets, which nest, or in
 * single or double quotes, where the quote itself is doubled.
 */
public final class OptionScanner {
  private final String text;

  /** Null outside a chain. In one, a step ends at a semicolon, or where a line starts another. */
  private final Predicate<String> isStepName;

  private int at;

  public OptionScanner(String text, Predicate<String> isStepName) {
    this.text = text;
    this.isStepName = isStepName;
  }

  public boolean isInChain() {
    return isStepName != null;
  }

  /** A value as it must be written to read back unchanged, in a chain too. */
  public static String enclose(String value) {
    if (value.chars().noneMatch(c -> isSpace((char) c) || "[]'\";".indexOf(c) >= 0)) {
      return value;
    }
    String bracketed = "[" + value + "]";
    return closingBracket(bracketed, 0) == bracketed.length() - 1
        ? bracketed
        : "'" + value.replace("'", "''") + "'";
  }

  /** Moves past empty steps to the next filter's name, and returns it; null at the end. */
  public String nextStepName() {
    while (at < text.length() && endsWord(text.charAt(at))) {
      at++;
    }
    return at < text.length() ? word(false) : null;
  }

  /** Null at the end of the text, or of the step. */
  public String nextKey() {
    int afterValue = at;
    if (!skipSpaces()) {
      return null;
    }
    boolean startsLine = text.substring(afterValue, at).matches("(?s).*\\v.*");
    String key = word(true);
    if (startsLine && isInChain() && !hasValue() && isStepName.test(key)) {
      at = afterValue;
      return null;
    }
    if (key.isEmpty()) {
      throw new FilterException("An equals sign has no key. Write key=value, with no spaces.");
    }
    return key;
  }

  /** Whether an equals sign follows the key that was just read. */
  public boolean hasValue() {
    return isAt('=');
  }

  /** The value of the key that was just read; null if it has none. */
  public String value(String key) {
    if (!hasValue()) {
      return null;
    }
    at++;
    if (!isAt('[') && !isAt('\'') && !isAt('"')) {
      return word(false);
    }
    String value = isAt('[') ? bracketed(key) : quoted(key);
    if (at < text.length() && !endsWord(text.charAt(at))) {
      throw new FilterException(
          "The value of "
              + key
              + " is followed by "
              + Words.quote(word(false))
              + ". Put a space after it, or put the whole value in 'quotes'.");
    }
    return value;
  }

  private String bracketed(String key) {
    int end = closingBracket(text, at);
    if (end < 0) {
      throw new FilterException(
          "The bracket after "
              + key
              + "= is never closed. Add ], or put a value with a lone bracket in 'quotes'.");
    }
    String value = text.substring(at + 1, end);
    at = end + 1;
    return value;
  }

  private static int closingBracket(String text, int opening) {
    int depth = 0;
    for (int i = opening; i < text.length(); i++) {
      if (text.charAt(i) == '[') {
        depth++;
      } else if (text.charAt(i) == ']' && --depth == 0) {
        return i;
      }
    }
    return -1;
  }

  private String quoted(String key) {
    char quote = text.charAt(at++);
    StringBuilder value = new StringBuilder();
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == quote) {
        if (!isAt(quote)) {
          return value.toString();
        }
        at++;
      }
      value.append(c);
    }
    throw new FilterException("The quote after " + key + "= is never closed. Add " + quote + ".");
  }

  private String word(boolean isKey) {
    int start = at;
    while (at < text.length() && !endsWord(text.charAt(at)) && !(isKey && isAt('='))) {
      at++;
    }
    return text.substring(start, at);
  }

  /** Returns whether another key follows. */
  private boolean skipSpaces() {
    while (at < text.length() && isSpace(text.charAt(at))) {
      at++;
    }
    return at < text.length() && !endsWord(text.charAt(at));
  }

  private boolean isAt(char c) {
    return at < text.length() && text.charAt(at) == c;
  }

  private boolean endsWord(char c) {
    return isSpace(c) || (isInChain() && c == ';');
  }

  /** Text pasted from a web page brings no-break spaces. */
  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }
}
