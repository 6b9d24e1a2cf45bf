package gpufilters.cli;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The words after gpu-filters.cmd, which it passes in the environment so that every letter lasts.
 */
final class WindowsArguments {
  /** A word wholly in single quotes, as the manual has them, or one with double quotes anywhere. */
  private static final Pattern WORD =
      Pattern.compile("'([^']*+)'(?=\\s|$)|(?:[^\\s\"]++|\"[^\"]*+\"?)++");

  private WindowsArguments() {}

  /** The given arguments, unless the launcher has passed them its own way. */
  static String[] or(String[] given) {
    String line = System.getenv("GPU_FILTERS_ARGUMENTS");
    return given.length == 0 && line != null ? split(line) : given;
  }

  /** A backslash escapes nothing, so a folder's name may end in one. */
  static String[] split(String line) {
    return WORD.matcher(line).results().map(WindowsArguments::unquoted).toArray(String[]::new);
  }

  private static String unquoted(MatchResult word) {
    return word.group(1) != null ? word.group(1) : word.group().replace("\"", "");
  }
}
