package gpufilters.installed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The examples in the pages under docs/. */
final class Manual {
  private Manual() {}

  /** The page's code blocks in a language, less those that follow a comment "not run". */
  static List<String> examples(String page, String language) throws IOException {
    return Pattern.compile("(?s)(?<!<!-- not run -->\n)```" + language + "\n(.*?)```")
        .matcher(Files.readString(Path.of("docs", page)))
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
