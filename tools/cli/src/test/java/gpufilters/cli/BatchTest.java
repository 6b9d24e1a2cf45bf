package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.image.Axis;
import ij.IJ;
import ij.ImagePlus;
import ij.io.FileSaver;
import ij.io.Opener;
import ij.io.TiffEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Several inputs, patterns, trees and sequences. */
class BatchTest {
  private static final String COPY = "median --shape square --radius 0 --device java";

  @TempDir Path root;
  private Path in;
  private Path out;

  @BeforeEach
  void nameFolders() {
    in = root.resolve("in");
    out = root.resolve("out");
  }

  private Path write(String name) throws IOException {
    Files.createDirectories(in.resolve(name).getParent());
    return Noise.write(in.resolve(name), 1, 12, 10);
  }

  private List<String> outputs() throws IOException {
    return Folders.contents(out).keySet().stream()
        .map(path -> out.relativize(path).toString())
        .filter(name -> !name.startsWith("."))
        .toList();
  }

  /** The slices of a stack, each in a file whose name has its number. */
  private Path split(String pattern, int first, int count) throws IOException {
    Path whole = Noise.write(root.resolve("whole.tif"), count, 12, 10);
    ImagePlus stack = new Opener().openImage(whole.toString());
    for (int i = 0; i < count; i++) {
      Path file = in.resolve(pattern.formatted(first + i));
      Files.createDirectories(file.getParent());
      ImagePlus plane = new ImagePlus("", stack.getStack().getProcessor(i + 1));
      plane.getCalibration().setUnit("nm");
      plane.getCalibration().pixelWidth = 2;
      assertThat(new FileSaver(plane).saveAsTiff(file.toString())).isTrue();
    }
    return whole;
  }

  @Test
  void severalInputsGoIntoOneFolder() throws IOException {
    Path a = write("a.tif");
    write("day 1/b.tif");
    write("day 2/b.tif");
    Outcome.of(
            "median",
            a,
            "--radius",
            1,
            write("c.png"),
            a,
            in.resolve("day 1"),
            in.resolve("day 2"),
            out)
        .succeeded();
    assertThat(outputs()).containsExactly("a.tif", "c.tif", "day 1/b.tif", "day 2/b.tif");
    Outcome.of("median", a, in.resolve("c.png"), root.resolve("one.tif"))
        .failed(2, "must be a folder", "--sequence");
    Outcome.of("median", in.resolve("day 1/b.tif"), in.resolve("day 2/b.tif"), root.resolve("both"))
        .failed(1, "also that of");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "*_ch1.tif | A_CH1.TIF d/e/a_ch1.tif",
        "**/*_ch1.tif | A_CH1.TIF d/e/a_ch1.tif",
        "d/*.tif | d/a_ch2.tif",
        "./d/**/a_* | d/a_ch2.tif d/e/a_ch1.tif",
        "*.{png,jpg} | b [1].tif",
        "b \\[?].* | b [1].tif"
      })
  void aPatternPicksFromTheTree(String pattern, String expected) throws IOException {
    for (String name :
        List.of("A_CH1.TIF", "b [1].png", "d/a_ch2.tif", "d/e/a_ch1.tif", ".hidden/a_ch1.tif")) {
      write(name);
    }
    Outcome.of(COPY + " --recursive --glob", pattern, in, out).succeeded();
    assertThat(String.join(" ", outputs())).isEqualTo(expected);
  }

  @Test
  void aTreeResumesAndIsNotSearchedForItsOwnOutputs() throws IOException {
    write("a/x.tif");
    write("b/x.tif");
    Files.createSymbolicLink(in.resolve("b/up"), in);
    out = in.resolve("filtered");
    Outcome.of(COPY, in, out).failed(1, "add --recursive");
    Outcome.of(COPY + " --recursive", in, out).succeeded();
    Files.delete(out.resolve("b/x.tif"));
    assertThat(Outcome.of(COPY + " --recursive --resume", in, out).succeeded().out())
        .contains("1 of 2");
    assertThat(outputs()).containsExactly("a/x.tif", "b/x.tif");
    Outcome.of(COPY + " --recursive --resume --compress", in, out).failed(1, "begun with");
  }

  @Test
  void noticesTellApartTheFilesOfOneName() throws IOException {
    List<String> wells = List.of("a", "b", "c");
    for (String well : wells) {
      Path folder = Files.createDirectories(in.resolve(well));
      Files.writeString(folder.resolve("x.czi"), "");
      try (OutputStream bare = Files.newOutputStream(folder.resolve("x.tif"))) {
        new TiffEncoder(IJ.createImage("", 12, 10, 3, 8).getFileInfo()).write(bare);
      }
    }
    String told =
        Outcome.of("median --radius-z 1 --device java --recursive", in, out).succeeded().err();
    for (String well : wells) {
      assertThat(told)
          .contains(in.resolve(well + "/x.czi").toString(), in.resolve(well + "/x.tif").toString());
    }
  }

  @Test
  void anOriginalInAnotherPartOfTheTreeIsNotReplaced() throws IOException {
    write("in/a.png");
    write("b.png");
    Path original = Files.writeString(in.resolve("a.tif"), "precious");
    Outcome.of(COPY + " --recursive --overwrite --glob *.png", in, root)
        .failed(1, "may be an original");
    assertThat(original).hasContent("precious");
  }

  @ParameterizedTest
  @CsvSource({"z, frame%d.tif, 8", "t, day3_%04d_ch1.tif, 0"})
  void aSequenceIsFilteredAsItsStack(String axis, String pattern, int first) throws IOException {
    Path whole = split(pattern, first, 5);
    Path expected = root.resolve("expected.tif");
    Outcome.of(Outcome.MEDIAN + " --axes " + axis, whole, expected).succeeded();
    Path output = root.resolve("stack.tif");
    Outcome.of(Outcome.MEDIAN + " --sequence " + axis, in, output).succeeded();
    assertThat(Noise.readAll(output)).isEqualTo(Noise.readAll(expected));
    assertThat(Outcome.of("info", output).succeeded().out().lines())
        .contains(
            "  axes: " + axis + "=5, y=12, x=10", "  type: uint16", "  scale: y=1 nm, x=2 nm");

    Outcome.of(Outcome.MEDIAN + " --sequence " + axis, Folders.list(in), out).succeeded();
    assertThat(Noise.readAll(out.resolve("in.tif"))).isEqualTo(Noise.readAll(expected));
    Outcome.of(COPY + " --overwrite --sequence " + axis, in, Folders.list(in).get(3))
        .failed(1, "is the input");
  }

  @Test
  void eachFolderOfATreeIsASequence() throws IOException {
    for (String name : List.of("a/1.png", "a/2.png", "b/c.1/1.tif", "b/c.1/2.tif")) {
      write(name);
    }
    String words = COPY + " --recursive --resume --sequence t";
    Outcome.of(words, in, out).succeeded();
    assertThat(outputs()).containsExactly("a.tif", "b/c.1.tif");
    write("a/3.png");
    assertThat(Outcome.of(words + " --overwrite", in, out).succeeded().out()).contains("1 of 2");
    assertThat(Noise.infoOf(out.resolve("a.tif")).size(Axis.T)).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({
    "t3_c1.tif t5_c1.tif, gap in the numbers between t3_c1.tif and t5_c1.tif",
    "t1_c2.tif t2_c2.tif, start again",
    "t02_c1.tif, same number",
    "overview.tif, differ in more than their numbers"
  })
  void aBrokenSequenceIsRefused(String more, String cause) throws IOException {
    for (String name : ("t1_c1.tif t2_c1.tif " + more).split(" ", -1)) {
      write(name);
    }
    Outcome.of(COPY + " --sequence t", in, root.resolve("stack.tif")).failed(1, cause);
  }

  @Test
  void aPlaneOfAnotherSizeIsRefused() throws IOException {
    write("1.tif");
    Noise.write(in.resolve("2.tif"), 1, 13, 10);
    Outcome.of(COPY + " --sequence z", in, root.resolve("stack.tif"))
        .failed(1, "2.tif: Its size", "y=13");
    assertThat(Folders.names(root)).containsExactly("in");
  }

  @ParameterizedTest
  @CsvSource({
    "a.czi, ZISRAWFILE, Zeiss CZI",
    "renamed.tif, ZISRAWFILE, Zeiss CZI",
    "a.ND2, x, Nikon ND2",
    "a.lif, x, Leica LIF",
    "a.ims, x, Imaris",
    "a.dm3, x, Gatan",
    "a.mrc, x, MRC",
    "a.dcm, x, DICOM"
  })
  void aVendorFormatIsNamed(String name, String start, String title) throws IOException {
    write("b.tif");
    Path file = Files.writeString(in.resolve(name), start);
    Outcome.of(COPY, file, root.resolve("out.tif")).failed(1, title, "bfconvert", "Fiji");
    assertThat(Outcome.of(COPY, in, out).err()).contains(name, title);
  }
}
