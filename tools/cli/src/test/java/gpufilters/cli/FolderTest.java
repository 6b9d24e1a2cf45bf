package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderTest {
  @TempDir Path root;
  private Path in;
  private Path out;

  @BeforeEach
  void writeInputs() throws IOException {
    in = Files.createDirectory(root.resolve("in"));
    out = root.resolve("new/out");
    Noise.write(in.resolve("a.TIF"), 2, 20, 30);
    Noise.write(in.resolve("c.png"), 1, 21, 30);
    Noise.write(in.resolve("d.zarr"), 3, 22, 30);
  }

  @Test
  void aBadFileIsReportedAndTheRestGoOn() throws IOException {
    Files.writeString(in.resolve("b.tif"), "no image");
    Files.writeString(in.resolve("notes.txt"), "no image");
    Files.writeString(in.resolve("._a.TIF"), "what macOS leaves on shared disks");
    Outcome outcome =
        Outcome.of("median", in, out).failed(1, "b.tif: This is no TIFF", "1 of 4", "notes.txt");
    assertThat(outcome.out()).startsWith("Filtered 3 images");
    assertThat(Folders.names(out)).containsExactly("a.TIF", "c.tif", "d.zarr");
  }

  @Test
  void twoInputsNeverShareAnOutput() throws IOException {
    Noise.write(in.resolve("c.tif"), 1, 40, 30);
    Outcome.of("median --overwrite", in, out).failed(1, "c.tif: Its output is also that of");
    assertThat(Noise.readAll(out.resolve("c.tif")).bounds().height()).isEqualTo(21);
  }

  @Test
  void aSecondRunMustSayWhatToDoWithTheFirst() {
    Outcome.of("median", in, out).succeeded();
    Outcome.of("median", in, out).failed(1, "--resume", "--overwrite");
    assertThat(Outcome.of("box --overwrite", in, out).succeeded().out()).contains("3 images");
  }

  @Test
  void resumeSkipsWhatIsFinished() throws IOException {
    Outcome.of("median --resume", in, out).succeeded();
    Files.delete(out.resolve("c.tif"));
    Noise.write(in.resolve("e.tif"), 1, 20, 30);
    assertThat(Outcome.of("median --resume --device java", in, out).succeeded().out())
        .contains("finished: 2 of 4", "Filtered 2 images");
    assertThat(Outcome.of("median --resume", in, out).succeeded().out().strip())
        .isEqualTo("Already finished: 4 of 4.");
  }

  @Test
  void resumeRefusesOtherOptionsOrAChangedMask() throws IOException {
    Path mask = Files.writeString(root.resolve("mask.txt"), "1 2 1");
    Outcome.of("convolve --mask-file", mask, in, out).succeeded();
    Outcome.of("convolve --resume --flip --mask-file", mask, in, out).failed(1, "begun with");
    Files.writeString(mask, "1 3 1");
    Outcome.of("convolve --resume --mask-file", mask, in, out).failed(1, "1 2 1", "1 3 1");
  }

  @Test
  void theOutputOfAnEarlierInputIsNotFinished() throws IOException {
    Outcome.of("median", in, out).succeeded();
    Files.delete(in.resolve("a.TIF"));
    Noise.write(in.resolve("a.TIF"), 5, 20, 30);
    Outcome.of("median --resume", in, out).failed(1, "a.TIF exists");
    assertThat(Outcome.of("median --resume --overwrite", in, out).succeeded().out())
        .contains("Filtered 1 image ");
  }

  @Test
  void theOutputOfOtherOptionsIsNotFinished() throws IOException {
    Outcome.of("median", in, out).succeeded();
    Path missed = Files.move(in.resolve("a.TIF"), root.resolve("a.TIF"));
    Outcome.of("box --overwrite", in, out).succeeded();
    Files.move(missed, in.resolve("a.TIF"));
    Outcome.of("box --resume", in, out).failed(1, "a.TIF exists");
  }

  @Test
  void theProgressBarShowsOnATerminalOnly() {
    assertThat(Outcome.onTerminal("median", in, out).succeeded().out())
        .contains("\r", "100%", "MB/s");
    assertThat(Outcome.of("median --overwrite", in, out).succeeded().out()).doesNotContain("%");
  }

  @Test
  void saysThatSinglePlanesFormNoStack() {
    assertThat(Outcome.of("median --radius-z 1", in, out).succeeded().err())
        .contains("single plane");
  }

  @Test
  void twoRunsAtOnceDoNotVouchForEachOther() throws IOException {
    Path journal = out.resolve(".gpu-filters-journal");
    Outcome.of("median --radius 1", in, out).succeeded();
    List<String> lines = new ArrayList<>(Files.readAllLines(journal));
    // The other run begins the journal anew, and this one's lines come after that.
    Outcome.of("median --radius 5", in, root.resolve("other")).succeeded();
    lines.set(0, Files.readAllLines(root.resolve("other/.gpu-filters-journal")).get(0));
    Files.write(journal, lines);
    Outcome.of("median --radius 5 --resume", in, out).failed(1, "a.TIF exists", "3 of 3");
  }

  @Test
  void anotherInputOfTheSameSizeAndTimeIsNotFinished() throws IOException {
    Outcome.of("median", in, out).succeeded();
    Path input = in.resolve("a.TIF");
    FileTime time = Files.getLastModifiedTime(input);
    byte[] bytes = Files.readAllBytes(input);
    bytes[bytes.length - 1000]++;
    Files.setLastModifiedTime(Files.write(input, bytes), time);
    Outcome.of("median --resume", in, out).failed(1, "a.TIF exists", "1 of 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"in", "new/out"})
  void strayFilesInAZarrDoNotCountButItsChunksDo(String side) throws IOException {
    Outcome.of("median", in, out).succeeded();
    Path store = root.resolve(side).resolve("d.zarr");
    for (String stray : List.of(".DS_Store", "0/.DS_Store", "0/1/Thumbs.db", "notes.txt")) {
      Files.writeString(store.resolve(stray), "stray");
    }
    assertThat(Outcome.of("median --resume", in, out).succeeded().out())
        .contains("finished: 3 of 3");
    Files.delete(store.resolve("0/1/0/0"));
    Outcome.of("median --resume", in, out).failed(1, "d.zarr exists", "1 of 3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "median --radius 0 --radius-z 3 --subtract",
        "gaussian --sigma 0 --sigma-z 2 --subtract",
        "dog --sigma 0 --sigma2 0 --sigma2-z 2"
      })
  void aFilterThatCannotActOnSinglePlanesIsAnError(String words) throws IOException {
    Outcome.of(words, in, out)
        .failed(1, "c.png: This filter works across planes", "Use a stack", "1 of 3");
    assertThat(Folders.names(out)).containsExactly("a.TIF", "d.zarr");
  }
}
