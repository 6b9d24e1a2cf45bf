package gpufilters.imagej.dialog;

/** ImageJ's dialogs never wrap their text, and would grow wider than the screen. */
public final class Lines {
  /** A length that suits a message box. */
  public static final int MESSAGE_LENGTH = 90;

  private Lines() {}

  /** The start of a text, if the whole would pass the length. */
  static String shorten(String text, int length) {
    return text.length() > length ? text.substring(0, length) + "..." : text;
  }

  /** Breaks lines at spaces, so that only a single word can pass the length. */
  public static String wrap(String text, int length) {
    StringBuilder wrapped = new StringBuilder(text);
    int lineStart = 0;
    int lastSpace = -1;
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '\n') {
        lineStart = i + 1;
      } else if (text.charAt(i) == ' ') {
        lastSpace = i;
      } else if (i - lineStart >= length && lastSpace > lineStart) {
        wrapped.setCharAt(lastSpace, '\n');
        lineStart = lastSpace + 1;
      }
    }
    return wrapped.toString();
  }
}
