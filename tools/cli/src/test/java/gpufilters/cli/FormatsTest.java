package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.cli.image.Channel;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.run.Format;
import ij.measure.Calibration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** We read what tifffile, imagecodecs and zarr-python write, and they read what we write. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("conda")
class FormatsTest {
  @TempDir static Path samples;
  @TempDir Path out;

  @BeforeAll
  static void writeSamples() throws Exception {
    Child.python("tiff_peer.py", "write", samples);
    Child.python("zarr_peer.py", "write", samples);
  }

  static List<Path> readable() throws IOException {
    return Folders.list(samples.resolve("readable"));
  }

  private static List<Path> matching(List<Path> paths, String regex) {
    List<Path> found =
        paths.stream().filter(p -> p.getFileName().toString().matches(regex)).toList();
    assertThat(found).as(regex).isNotEmpty();
    return found;
  }

  @ParameterizedTest
  @MethodSource("readable")
  void readsEveryPixel(Path sample) throws IOException {
    try (Noise noise = Noise.named(sample)) {
      assertThat(Noise.readAll(sample)).isEqualTo(noise.all());
    }
  }

  @Test
  void peersReadAProjectionOfEachZarr() throws Exception {
    List<Object> pairs = new ArrayList<>();
    for (Path sample : matching(readable(), "v2-(blosc|raw|gzip).*|v3-(sharded|zstd|index).*")) {
      Path output = out.resolve(sample.getFileName());
      Outcome.of("gaussian --sigma 0 --project max --device java", sample, output).succeeded();
      pairs.addAll(List.of(sample, output));
    }
    pairs.add(0, "projected");
    assertThat(Child.python("zarr_peer.py", pairs.toArray())).isEqualTo("6");
  }

  @Test
  void readsScalesAndChannels() throws IOException {
    for (Path sample : matching(readable(), "(scaled|v2-blosc|v3-sharded).*")) {
      try (ImageFile image = Format.open(sample)) {
        Calibration scale = image.info().calibration();
        assertThat(
                List.of(scale.pixelWidth, scale.pixelHeight, scale.pixelDepth, scale.frameInterval))
            .as("%s", sample)
            .containsExactly(0.125, 0.25, 0.5, 2.5);
        assertThat(scale.getZUnit() + " " + scale.getTimeUnit()).isEqualTo("\u00b5m sec");
        if (Files.isDirectory(sample)) {
          assertThat(image.info().channels().get(2))
              .isEqualTo(new Channel("Gr\u00fcn 2", 0x00ff80, 10, 200));
        }
      }
    }
  }

  @Test
  void peersReadTheResultsOfAFolderOfAllFormats() throws Exception {
    Path inputs = samples.resolve("readable");
    Outcome.of(Outcome.MEDIAN, inputs, out).succeeded();
    assertThat(Folders.list(out)).hasSameSizeAs(readable());
    checkTiffs();
    checkZarrs();
  }

  @Test
  void convertsBetweenFormats() throws Exception {
    convert("v[23].*", ".tif", Outcome.MEDIAN);
    convert("(scaled-imagej|rgb_|strips).*", ".ome.tif", Outcome.MEDIAN);
    convert("scaled-CTZ.*", ".tif", Outcome.MEDIAN);
    convert("png.*", ".png", Outcome.MEDIAN);
    convert("(lzw|rgb_|raw-long).*", ".packed.tif", Outcome.MEDIAN + " --compress");
    convert("(scaled-ZCT|ome-rgb).*", ".packed.ome.tif", Outcome.MEDIAN + " --compress");
    convert("scaled.*", ".zarr", Outcome.MEDIAN);
    convert("v2-raw.*|v3-(blosc|index).*", ".float.zarr", Outcome.MEDIAN + " --output 32-bit");
    checkTiffs();
    checkZarrs();
    try (ImageFile image = Format.open(matching(Folders.list(out), "scaled-CTZ.*zarr").get(0))) {
      assertThat(image.info().channels())
          .extracting(Channel::name)
          .containsExactly("DAPI <405>", "Gr\u00fcn", "Cy5");
    }
  }

  private void convert(String regex, String ending, String command) throws IOException {
    for (Path sample : matching(readable(), regex)) {
      String name = sample.getFileName().toString().replaceFirst("\\..*", ending);
      Outcome.of(command, sample, out.resolve(name)).succeeded();
    }
  }

  private void checkTiffs() throws Exception {
    List<Path> files = matching(Folders.list(out), ".*(tif|png)");
    assertThat(Child.python("tiff_peer.py", "check", files)).isEqualTo("%d", files.size());
  }

  private void checkZarrs() throws Exception {
    List<Path> stores = matching(Folders.list(out), ".*zarr");
    assertThat(Child.python("zarr_peer.py", "check", samples.resolve("readable"), stores))
        .isEqualTo("%d", stores.size());
  }

  @ParameterizedTest
  @CsvSource({
    "complex.tif, complex",
    "lzma.tif, LZMA",
    "cmyk.tif, CMYK",
    "palette.tif, palette",
    "no-axes.tif, which axis",
    "qpi.tif, QPTIFF",
    "gel.tif, GEL",
    "volumes.tif, ScanImage",
    "lsm.tif, Zeiss LSM",
    "mixed.tif, Page 2 differs",
    "part.tif, counts 5 planes",
    "cut.tif, ends before its pixels",
    "cut-pages.tif, cut short",
    "cut.png, damaged",
    "cut.jpg, damaged",
    "cut.pgm, ends before its pixels",
    "short-lzw.tif, damaged",
    "short-zlib.tif, damaged",
    "short-packbits.tif, damaged",
    "short-zstd.tif, damaged",
    "bz2.zarr, codec bz2",
    "delta.zarr, codec delta",
    "transpose.zarr, codec transpose",
    "fortran.zarr, Fortran",
    "complex.zarr, complex64",
    "xy.zarr, '[x, y]'",
    "plate.zarr, plate",
    "array.zarr, no OME-Zarr",
    "new.zarr, OME-Zarr 0.9",
    "outside.zarr, no folder inside",
    "cut-blosc.zarr, damaged",
    "cut-zstd.zarr, damaged",
    "cut-shard.zarr, checksum",
    "garbled-blosc.zarr, damaged"
  })
  void refusesByNameWhatItCannotReadRightly(String name, String cause) throws IOException {
    Outcome refused = Outcome.of(Outcome.MEDIAN, samples.resolve("refused").resolve(name), out);
    refused.failed(1, name + ": ");
    assertThat(refused.err().substring(refused.err().indexOf(name + ": ") + name.length()))
        .contains(cause);
    assertThat(Folders.list(out)).isEmpty();
  }
}
