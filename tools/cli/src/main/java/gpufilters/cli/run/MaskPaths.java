package gpufilters.cli.run;

import gpufilters.options.FilterKind;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the mask files of a command. A chain tells of its steps only as text. */
final class MaskPaths {
  /** A value in quotes, a bare one, or the start of one in brackets, which may nest. */
  private static final Pattern VALUE =
      Pattern.compile("mask_file=(?:'((?:[^']|'')*+)'|([^\\[ ;]+)|\\[)");

  private MaskPaths() {}

  static List<Path> of(Options options) {
    if (options.kind() != FilterKind.CHAIN) {
      return options.has(Keys.MASK_FILE)
          ? List.of(Names.path(options.text(Keys.MASK_FILE.key())))
          : List.of();
    }
    String steps = options.text(Keys.STEPS.key());
    List<Path> paths = new ArrayList<>();
    Matcher value = VALUE.matcher(steps);
    int end = 0;
    while (value.find(end)) {
      end = value.end();
      String name = value.group(1) == null ? value.group(2) : value.group(1).replace("''", "'");
      for (int depth = name == null ? 1 : 0; depth > 0; end++) {
        depth += steps.charAt(end) == '[' ? 1 : steps.charAt(end) == ']' ? -1 : 0;
      }
      paths.add(Names.path(name == null ? steps.substring(value.end(), end - 1) : name));
    }
    return paths;
  }
}
