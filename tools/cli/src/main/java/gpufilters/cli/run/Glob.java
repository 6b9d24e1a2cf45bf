package gpufilters.cli.run;

import gpufilters.FilterException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.PatternSyntaxException;

/** The value of --glob. It ignores case, as the disks of Windows and macOS do. */
public final class Glob {
  public static final Glob ALL = parse("*");

  private final String text;
  private final PathMatcher matcher;
  private final boolean hasFolders;

  private Glob(String text, PathMatcher matcher, boolean hasFolders) {
    this.text = text;
    this.matcher = matcher;
    this.hasFolders = hasFolders;
  }

  public static Glob parse(String text) {
    // Java's ** does not also stand for no folder at all.
    String pattern =
        plain(text).strip().replaceFirst("^\\./", "").replaceFirst("^\\*\\*/(?=[^/]*$)", "");
    String anyDepth = pattern.contains("{") ? pattern : pattern.replace("**/", "{**/,}");
    try {
      return new Glob(
          text, FileSystems.getDefault().getPathMatcher("glob:" + anyDepth), pattern.contains("/"));
    } catch (PatternSyntaxException e) {
      throw new FilterException(
          "--glob takes a pattern such as '*_ch1.tif'. In \""
              + text
              + "\": "
              + e.getDescription()
              + ".",
          e);
    }
  }

  /** macOS may store an accent apart from its letter. */
  private static String plain(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  /** Whether it is matched with the path below the searched folder, and not with the name alone. */
  public boolean hasFolders() {
    return hasFolders;
  }

  boolean matches(Path relative) {
    return this == ALL
        || matcher.matches(
            Path.of(plain((hasFolders ? relative : relative.getFileName()).toString())));
  }

  @Override
  public String toString() {
    return text;
  }
}
