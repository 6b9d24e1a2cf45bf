package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.cli.image.Acquisition;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.StatedAxes;
import gpufilters.cli.run.Format;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Files as microscopes and other programs write them, made and checked by tifffile and zarr-python.
 */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("conda")
class WritersTest {
  private static final String COPY = "median --shape square --radius 0 --device java";

  @TempDir static Path samples;
  @TempDir Path out;

  @BeforeAll
  static void writeSamples() throws Exception {
    Child.python("writers_peer.py", "write", samples);
  }

  static List<Path> withAxes() throws IOException {
    return Folders.list(samples.resolve("axes"));
  }

  @ParameterizedTest
  @MethodSource("withAxes")
  void eachPixelIsOnItsAxes(Path sample) throws IOException {
    try (Noise noise = Noise.named(sample)) {
      assertThat(Noise.readAll(sample)).isEqualTo(noise.all());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "scales/screen.tif | none |",
        "scales/scanner.tif | y=0.0025 inch, x=0.0025 inch |",
        "scales/no-unit.tif | none | has no unit",
        "scales/tags.tif | y=0.5 um, x=0.5 um | does not say",
        "scales/bfconvert.tif | y=0.5 um, x=0.5 um |",
        "scales/fei.tif | y=6 nm, x=5 nm |",
        "scales/zeiss.tif | y=2.5 um, x=2.5 um |",
        "scales/gatan.tif | y=0.25 nm, x=0.25 nm |",
        "scales/metaseries.tif | y=1.5 um, x=1.5 um |",
        "scales/aperio.tif | y=0.499 um, x=0.499 um | are left out",
        "scales/lsm.tif | none | Zeiss LSM tags is not read",
        "scales/no-step.ome.tif | y=0.2 um, x=0.2 um |",
        "axes/scifio_uint16_1x2x4x12x16.tif | z=0.5 um, y=0.1 um, x=0.1 um |",
        "axes/scanimage-movie_uint16_4x2x1x12x16.tif | t=0.25 sec |"
      })
  void aScaleIsKeptAndNeverInvented(String name, String scale, String note) throws IOException {
    Path input = samples.resolve(name);
    String line = "  scale: " + scale.replace("um", "\u00b5m");
    String info = Outcome.of("info", input).succeeded().out();
    assertThat(info.lines()).contains(line);
    assertThat(info.contains("note: ")).isEqualTo(note != null);
    assertThat(info).contains(Objects.toString(note, ""));
    for (String ending : List.of("tif", "ome.tif", "zarr")) {
      Path output = out.resolve("out." + ending);
      Outcome.of(COPY, input, output).succeeded();
      assertThat(Outcome.of("info", output).succeeded().out().lines()).as(ending).contains(line);
    }
    assertThat(
            Files.readString(out.resolve("out.ome.tif"), StandardCharsets.ISO_8859_1)
                .contains("PhysicalSizeZ"))
        .isEqualTo(scale.contains("z="));
  }

  @Test
  void aFilterAcrossPlanesSaysThatTheyAreOnlyTakenForSlices() {
    Path input = samples.resolve("scales/unknown.tif");
    assertThat(Outcome.of(COPY, input, out.resolve("flat.tif")).succeeded().err()).isEmpty();
    assertThat(Outcome.of(Outcome.MEDIAN, input, out.resolve("deep.tif")).succeeded().err())
        .contains("12 planes", "--axes");
    assertThat(
            Outcome.of(Outcome.MEDIAN + " --axes z", input, out.resolve("stated.tif"))
                .succeeded()
                .err())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "unknown.tif | t,z=3,c=2",
        "unknown.tif | T=2, Z = 3, C, Y, X",
        "fluoview.tif | t=2,z=3,c=2",
        "no-axes.tif | TZCYX",
        "no-axes.tif | tzc"
      })
  void theUserMayStateTheAxes(String name, String axes) throws IOException {
    Path output = out.resolve("out.tif");
    Outcome.of(COPY + " --axes", axes, samples.resolve("scales").resolve(name), output).succeeded();
    try (Noise noise = new Noise(Region.ofSize(16, 12, 3, 2, 2), PixelType.UINT16)) {
      assertThat(Noise.readAll(output)).isEqualTo(noise.all());
    }
  }

  @Test
  void axesThatDoNotFitAreRefused() {
    Path input = samples.resolve("scales/unknown.tif");
    Outcome.of("info --axes t,z=5", input).failed(1, "does not fit", "12 pages");
    Outcome.of("info --axes tz", input).failed(1, "does not fit", "lengths");
    Outcome.of("info", samples.resolve("scales/fluoview.tif")).failed(1, "FluoView", "--axes");
    Outcome.of("info --axes t", samples.resolve("types/int8-v2.zarr")).failed(1, "own axes");
  }

  @Test
  void peersReadTheResultsOfAllTypesAndAcquisitions() throws Exception {
    Path inputs = samples.resolve("acquisitions");
    Path results = out.resolve("acquisitions");
    assertThat(Outcome.of(Outcome.MEDIAN, inputs, results).succeeded().err())
        .contains("3 files of this OME-TIFF set", "the output is an OME-TIFF")
        .doesNotContain("Skipped", "not copied");
    assertThat(Folders.names(results)).isEqualTo(Folders.names(inputs));
    assertThat(Outcome.of(Outcome.MEDIAN + " --resume", inputs, results).succeeded().out())
        .contains("10 of 10");
    Outcome.of(Outcome.MEDIAN + " --overwrite --compress", inputs, results).succeeded();
    Outcome.of(
            Outcome.MEDIAN + " --compress",
            inputs.resolve("plate.zarr"),
            results.resolve("fields.ome.tif"))
        .succeeded();
    Outcome.of(Outcome.MEDIAN, inputs.resolve("master-10.ome.tif"), results.resolve("groups.zarr"))
        .succeeded();

    Outcome.of(
            Outcome.MEDIAN,
            inputs.resolve("apart.companion.ome"),
            results.resolve("joined.ome.tif"))
        .succeeded();
    String said =
        Outcome.of(COPY, samples.resolve("types"), out.resolve("types")).succeeded().err();
    assertThat(said)
        .contains("are float64", "are int32", "are uint64")
        .doesNotContain("are float16", "are int8");

    assertThat(Child.python("writers_peer.py", "check", samples, out)).isEqualTo("49");
  }

  @Test
  void theXmlBesideAStoreFollowsItsImages() throws IOException {
    Path output = out.resolve("out.zarr");
    Outcome.of(
            "box --output 32-bit --project max",
            samples.resolve("acquisitions/raw-0.4.zarr"),
            output)
        .succeeded();
    assertThat(Files.readString(output.resolve("OME/METADATA.ome.xml")))
        .contains("Name=\"Pos1\"", "Type=\"float\"", "SizeZ=\"1\"")
        .doesNotContain("uint16", "SizeZ=\"4\"");
  }

  private void copy(String... names) throws IOException {
    for (String name : names) {
      Files.copy(samples.resolve("acquisitions").resolve(name), out.resolve(name));
    }
  }

  @Test
  void aSetMayLackWholeSeriesButNoPartOfOne() throws IOException {
    copy("set-00.ome.tif");
    Path input = out.resolve("set-00.ome.tif");
    Path output = out.resolve("out.ome.tif");
    Outcome.of(COPY, input, output).failed(1, "set-01.ome.tif is missing");
    copy("set-01.ome.tif");
    assertThat(Outcome.of(COPY, input, output).succeeded().err())
        .contains("1 of the OME-XML's 2 series");
    assertThat(Noise.readAll(output)).isEqualTo(Noise.readAll(input));
  }

  @ParameterizedTest
  @ValueSource(strings = {"set-10.ome.tif", "master-10.ome.tif", "apart-10.ome.tif"})
  void anyFileOfAFilteredSetLeadsToAllOfIt(String name) throws IOException {
    Path input = samples.resolve("acquisitions").resolve(name);
    Outcome.of(COPY, input, out).succeeded();
    Acquisition results = Format.read(out.resolve(name), StatedAxes.NONE);
    assertThat(results.names()).containsExactly("Pos0", "Pos1");
    try (ImageFile first = results.open(0);
        Noise noise = new Noise(Region.ofSize(16, 12, 3, 2, 2), PixelType.UINT16)) {
      assertThat(Noise.read(first, first.bounds())).isEqualTo(noise.all());
    }
    Outcome.of(COPY + " --project max", input, Files.createDirectory(out.resolve("flat")))
        .succeeded();
    assertThat(Folders.list(out.resolve("flat"))).hasSize(1);
  }

  @Test
  void noFileOfASetIsReplacedOrChangesUnnoticed() throws IOException {
    copy("set-00.ome.tif", "set-01.ome.tif", "set-10.ome.tif");
    Path other = out.resolve("set-10.ome.tif");
    Outcome.of(COPY + " --overwrite", out.resolve("set-00.ome.tif"), other)
        .failed(1, "is the input");
    Outcome.of(COPY, out, out.resolve("results")).succeeded();
    Files.delete(out.resolve("results/set-00.ome.tif"));
    Outcome.of(COPY, out, out.resolve("results")).failed(1, "set-01.ome.tif exists");
    Outcome.of(COPY + " --resume --overwrite", out, out.resolve("results")).succeeded();
    Files.setLastModifiedTime(other, FileTime.fromMillis(0));
    Outcome.of(COPY + " --resume", out, out.resolve("results")).failed(1, "exists");
    Outcome.of(COPY + " --sequence t", out, out.resolve("stack.tif")).failed(1, "OME-TIFF set");
  }

  @Test
  void aStoreOfImagesThatWeDidNotMakeIsNotReplaced() throws IOException {
    Path inputs = samples.resolve("acquisitions");
    Outcome.of(COPY + " --overwrite", inputs.resolve("arrays.tif"), inputs.resolve("plate.zarr"))
        .failed(1, "is not replaced");
    Outcome.of(COPY, inputs.resolve("arrays.tif"), out.resolve("out.png")).failed(1, "2 series");
  }
}
