package gpufilters.installed;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Border;
import gpufilters.Filter;
import gpufilters.GpuFilters;
import gpufilters.installed.inside.NoisyDiscs;
import ij.IJ;
import ij.ImagePlus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the manual's macros and scripts. */
@Tag("system")
class ManualIT {
  private final ImagePlus cells = NoisyDiscs.hyperstack(16, 70, 50, 1, 5, 1);
  @TempDir private Path folder;
  private Installation installation;
  private Path input;

  @BeforeEach
  void install() throws IOException {
    installation = new Installation(folder);
    input = Files.createDirectory(folder.resolve("images")).resolve("cells.tif");
    IJ.saveAsTiff(cells, input.toString());
  }

  /** Each of the page's scripts takes a median of radius 2 with a mirrored border. */
  @ParameterizedTest
  @CsvSource({"groovy,groovy,3", "python,py,1"})
  void scriptsWriteTheMedian(String language, String extension, int count) throws IOException {
    List<String> scripts = Manual.examples("scripting.md", language);
    assertThat(scripts).hasSize(count);
    for (String script : scripts) {
      Path output = folder.resolve("result" + scripts.indexOf(script) + ".tif");
      installation
          .script(
              Files.writeString(folder.resolve("example." + extension), script),
              "input",
              input,
              "output",
              output)
          .output();
      assertIsTheMedian(output);
    }
  }

  @Test
  void theFolderMacroWritesTheMedian() throws IOException {
    Path macro =
        Files.writeString(
            folder.resolve("example.ijm"), Manual.examples("scripting.md", "ijm").get(0));
    installation.macro(macro, input.getParent()).output();

    assertIsTheMedian(input.resolveSibling("filtered").resolve("cells.tif"));
  }

  /** A row of the table is a built-in command and its options, then ours. */
  @Test
  void eachReplacementGivesTheBuiltInCommandsPixels() throws IOException {
    String page = Files.readString(Path.of("docs/migrating.md"));
    List<String> checks =
        Pattern.compile("(?m)^\\| `(run\\(.*\\);)` \\| `(run\\(.*\\);)` \\|$")
            .matcher(page)
            .results()
            .map(
                row ->
                    """
        open(getArgument()); %s rename("theirs");
        open(getArgument()); %s rename("ours");
        imageCalculator("Difference create stack", "theirs", "ours");
        Stack.getStatistics(count, mean, min, max); print("largest difference " + max); close("*");
        """
                        .formatted(row.group(1), row.group(2)))
            .toList();
    Path macro = Files.writeString(folder.resolve("table.ijm"), String.join("", checks));

    assertThat(
            installation
                .macro(macro, input)
                .output()
                .lines()
                .filter(line -> line.startsWith("largest")))
        .hasSize(20)
        .containsOnly("largest difference 0");
  }

  /** The rows for FeatureJ hold a command of ours, and those for MorphoLibJ a window's keys. */
  @Test
  void replacementsForOtherPluginsRun() throws IOException {
    List<String> calls =
        Pattern.compile("(?m)^\\| [A-Z][^|]* \\| `(?:(run\\(.*)|(radius=.*))` \\|$")
            .matcher(Files.readString(Path.of("docs/migrating.md")))
            .results()
            .map(
                row ->
                    row.group(1) != null
                        ? row.group(1)
                        : "run('GPU Opening...', '" + row.group(2) + "');")
            .toList();
    String macro = "open(getArgument());" + String.join("", calls) + "print(nImages + ' images');";

    assertThat(
            installation
                .macro(Files.writeString(folder.resolve("others.ijm"), macro), input)
                .output())
        .contains("10 images");
  }

  @Test
  void theBlackTopHatIsTheClosingMinusTheImage() throws IOException {
    String macro =
        """
        open(getArgument()); %s rename("ours");
        open(getArgument()); rename("closed");
        run("Maximum...", "radius=5 stack"); run("Minimum...", "radius=5 stack");
        imageCalculator("Subtract stack", "closed", "cells.tif");
        imageCalculator("Difference create 32-bit stack", "closed", "ours");
        Stack.getStatistics(count, mean, min, max); print("largest difference " + max + ".");
        """
            .formatted(Manual.macro("migrating.md", "From MorphoLibJ"));

    assertThat(
            installation.macro(Files.writeString(folder.resolve("hat.ijm"), macro), input).output())
        .contains("largest difference 0.\n");
  }

  @ParameterizedTest
  @CsvSource({"migrating.md", "dialogs.md", "troubleshooting.md"})
  void macroLinesRun(String page) throws IOException {
    List<String> examples = Manual.examples(page, "ijm");
    Path macro =
        Files.writeString(
            folder.resolve("page.ijm"),
            "open(getArgument());\n" + String.join("", examples) + "print('reached the end');");

    assertThat(examples).isNotEmpty();
    assertThat(installation.macro(macro, input).output()).contains("reached the end");
  }

  private void assertIsTheMedian(Path file) {
    ImagePlus expected = GpuFilters.apply(cells, Filter.median(2).border(Border.MIRROR));
    assertThat(NoisyDiscs.pixels(IJ.openImage(file.toString())))
        .isEqualTo(NoisyDiscs.pixels(expected));
  }
}
