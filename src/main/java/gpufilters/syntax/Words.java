package gpufilters.syntax;

import java.util.Collection;
import java.util.stream.Collectors;

/** Pieces of error messages. */
public final class Words {
  private static final int LONGEST_QUOTE = 60;

  private Words() {}

  /** The user's text, cut short so that a pasted file cannot flood a dialog. */
  public static String quote(String text) {
    String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return '"' + shown.replaceAll("\\p{Cntrl}", " ") + '"';
  }

  public static String list(Collection<?> items) {
    return items.stream().map(Object::toString).collect(Collectors.joining(", "));
  }
}
