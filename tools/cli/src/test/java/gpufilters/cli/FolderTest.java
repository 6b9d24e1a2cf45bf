package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    assertThat(Noise.readAll(out.resolve("c.tif")).box().height()).isEqualTo(21);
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
}
