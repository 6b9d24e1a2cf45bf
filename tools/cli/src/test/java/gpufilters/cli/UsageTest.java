package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.about.Version;
import gpufilters.options.FilterKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class UsageTest {
  @TempDir Path folder;
  private Path input;
  private Path output;

  @BeforeEach
  void writeInput() throws IOException {
    input = Noise.write(folder.resolve("in.tif"), 2, 20, 30);
    output = folder.resolve("out.tif");
  }

  /** Scripts depend on these: a line may be added to the list, but never taken from it. */
  @Test
  void theCommandsAndFlagsAreTheListedOnes() throws IOException {
    List<String> offered = new ArrayList<>();
    Flags.commands()
        .subcommands()
        .forEach(
            (name, command) -> {
              List<String> words = new ArrayList<>(List.of(name));
              command.getCommandSpec().options().forEach(flag -> words.add(flag.longestName()));
              offered.add(String.join(" ", words));
            });
    assertThat(offered).isEqualTo(Files.readAllLines(Path.of("src/test/resources/flags.txt")));
  }

  @ParameterizedTest
  @MethodSource("gpufilters.filters.Filters#all")
  void theExampleInTheHelpRuns(FilterKind kind) {
    String help = Outcome.of(kind.shortName() + " --help").succeeded().out();
    String example =
        help.substring(
            help.indexOf("  gpu-filters ", help.indexOf("Examples:")), help.indexOf(" in.tif"));
    List<String> words =
        Pattern.compile("'([^']*)'|\\S+")
            .matcher(example)
            .results()
            .map(word -> word.group(word.group(1) == null ? 0 : 1))
            .toList();
    Outcome.of("", words.subList(1, words.size()), input, output).succeeded();
    assertThat(output).isNotEmptyFile();
  }

  @Test
  void tellsItsVersionAndDevices() {
    assertThat(Outcome.of("--version").succeeded().out()).contains(Version.NUMBER);
    assertThat(Outcome.of("devices").succeeded().out()).contains("Java");
    Outcome.of("").failed(2, "Usage", "median");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "blur | blur",
        "median --sigma 2 | --sigma",
        "median --radius -1 | 0 or more",
        "median --radius NaN | radius",
        "median --radius 1 --radius 2 | once",
        "median --border edge | nearest",
        "median --in-place | --in-place",
        "convolve | mask",
        "median --resume | folder",
        "median --recursive | need a folder",
        "median --glob [ | --glob",
        "median --sequence c | z or t",
        "median --axes tt | --axes",
        "median --axes z=0 | --axes",
        "median --spark local | OME-Zarr"
      })
  void wrongUsageExitsWith2(String words, String cause) {
    Outcome.of(words, input, output).failed(2, cause, "--help");
    assertThat(output).doesNotExist();
  }

  @Test
  void refusesOutputsThatCannotBeWritten() {
    Outcome.of("median", input).failed(2, "OUTPUT");
    Outcome.of("median", input, folder.resolve("out.jpg")).failed(2, ".tif");
    Outcome.of("median --compress", input, folder.resolve("out.zarr")).failed(2, "for TIFF");
    Outcome.of("median", folder, output).failed(2, "must be a folder");
    Outcome.of("median", input, folder.resolve("out.png")).failed(1, "one plane");
    Outcome.of("median", input, folder.resolve("no/out.tif")).failed(1, "does not exist");
    Outcome.of("median", folder.resolve("gone.tif"), output).failed(1, "gone.tif does not exist");
    Outcome.of("median", input + "\r", output).failed(1, "line end");
    Outcome.of("median", folder + "/*.tif", folder).failed(1, "--glob");
    Outcome.of("median", input, "").failed(2, "path is empty");
    Outcome.of("median --device no-such-card", input, output).failed(1, "no-such-card");
  }

  @Test
  void replacesOnlyWhenAsked() throws IOException {
    Files.writeString(output, "precious");
    Outcome.of("median", input, output).failed(1, "--overwrite");
    assertThat(output).hasContent("precious");
    Outcome.of("median --overwrite", input, output).succeeded();
    Path zarr = folder.resolve("out.zarr");
    Outcome.of("maximum", input, zarr).succeeded();
    Outcome.of("median --overwrite", input, zarr).succeeded();
    assertThat(Noise.readAll(zarr)).isEqualTo(Noise.readAll(output));
    assertThat(Folders.names(folder)).containsExactly("in.tif", "out.tif", "out.zarr");
  }

  @Test
  void neverReplacesTheInputOrAnOrdinaryFolder() throws IOException {
    byte[] before = Files.readAllBytes(input);
    Outcome.of("median --overwrite", input, input).failed(1, "is the input");
    Outcome.of("median --overwrite", input, folder).failed(1, "is the input");
    Outcome.of("median --overwrite", input, Files.createSymbolicLink(output, input))
        .failed(1, "is the input");
    Outcome.of("median --overwrite", folder, folder).failed(1, "another one than the input");
    assertThat(input).hasBinaryContent(before);

    Path notes = Files.createDirectory(folder.resolve("notes.zarr")).resolve("notes.txt");
    Files.writeString(notes, "precious");
    Outcome.of("median --overwrite", input, notes.getParent()).failed(1, "no Zarr");
    assertThat(notes).exists();
  }
}
