package gpufilters.options;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.filters.Filters;
import gpufilters.syntax.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds docs/macros.md to the tables that the commands are made from. */
class MacroReferenceTest {
  private final String page = Files.readString(Path.of("docs/macros.md"));

  MacroReferenceTest() throws IOException {}

  private static String withDefault(Key<?> key) {
    boolean shown = key.kind() != Key.Kind.SWITCH && !key.defaultText().isEmpty();
    return "`" + key + "`" + (shown ? " (" + key.defaultText() + ")" : "");
  }

  /** The rows of the tables under a heading. */
  private List<String> rows(String heading) {
    return page.lines()
        .dropWhile(line -> !line.equals("## " + heading))
        .skip(1)
        .takeWhile(line -> !line.startsWith("## "))
        .filter(line -> line.startsWith("| "))
        .skip(1)
        .toList();
  }

  @Test
  void listsEveryCommandWithItsKeysAndDefaults() {
    List<String> expected =
        Filters.all().stream()
            .map(
                kind ->
                    "| `%s` | `%s` | %s |"
                        .formatted(
                            kind.menuLabel(),
                            kind.shortName(),
                            kind.keys().stream()
                                .filter(key -> !Keys.SHARED.contains(key))
                                .map(MacroReferenceTest::withDefault)
                                .collect(joining(", "))))
            .toList();
    assertThat(rows("Commands").stream().filter(row -> row.startsWith("| `GPU")))
        .containsExactlyElementsOf(expected);
  }

  @Test
  void explainsEveryKeyWithItsChoices() {
    assertThat(rows("Keys of every filter").stream().map(row -> row.split("\\|", -1)[1].trim()))
        .containsExactlyElementsOf(
            Keys.SHARED.stream().map(MacroReferenceTest::withDefault).toList());
    for (FilterKind kind : Filters.all()) {
      for (Key<?> key : kind.keys()) {
        String row =
            page.lines()
                .filter(line -> line.matches("\\| [^|]*`" + key + "`.*"))
                .findFirst()
                .orElse("");
        assertThat(row).as("the row of " + key).isNotEmpty();
        key.choices().forEach(choice -> assertThat(row).contains("`" + choice + "`"));
      }
    }
  }

  @Test
  void statesTheLimits() {
    assertThat(rows("Limits").stream().map(row -> row.split("\\|", -1)[2].trim()))
        .containsExactlyElementsOf(
            Stream.of(
                    Limits.SIGMA,
                    Limits.RADIUS,
                    Limits.PLANE_RADIUS,
                    Limits.BALL_RADIUS,
                    Limits.WINDOW_VOXELS,
                    Limits.MASK_SIDE,
                    Limits.MASK_WEIGHTS,
                    Limits.MASK_TEXT_MEGABYTES,
                    Limits.STEPS)
                .map(limit -> String.format(Locale.ROOT, "%,d", limit))
                .toList());
  }

  @Test
  void examplesParse() throws IOException {
    String pages = page + Files.readString(Path.of("docs/large-images.md"));
    List<MatchResult> calls =
        Pattern.compile("run\\(\"(GPU [^\"]+)\", \"(.*)\"\\);").matcher(pages).results().toList();
    assertThat(calls).hasSizeGreaterThan(3);
    for (MatchResult call : calls) {
      Options options = Options.parse(Filters.named(call.group(1)), call.group(2));
      assertThat(options.toText()).isNotEmpty();
    }
  }
}
