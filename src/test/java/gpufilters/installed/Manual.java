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
    return blocks(Files.readString(Path.of("docs", page)), language);
  }

  /** The first macro under a heading. */
  static String macro(String page, String heading) throws IOException {
    String text = Files.readString(Path.of("docs", page));
    return blocks(text.substring(text.indexOf("\n## " + heading + "\n")), "ijm").get(0);
  }

  private static List<String> blocks(String text, String language) {
    return Pattern.compile("(?s)(?<!<!-- not run -->\n)```" + language + "\n(.*?)```")
        .matcher(text)
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
