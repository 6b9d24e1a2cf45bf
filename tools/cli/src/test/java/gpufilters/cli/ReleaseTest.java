package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import ij.measure.Calibration;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What release f10d78f gave and stored. Its files were made by resources/release/make.sh. */
class ReleaseTest {
  private static final Path RELEASE = Path.of("src/test/resources/release");

  @TempDir Path folder;

  static List<String> commands() throws IOException {
    return Files.readAllLines(RELEASE.resolve("commands.txt"));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void itsFlagsGiveThePixelsOfItsOutputs(String command) throws IOException {
    List<String> words =
        List.of(command.replace("mask.txt", RELEASE.resolve("mask.txt").toString()).split("\\|"));
    Path released = RELEASE.resolve("results").resolve(words.get(0));
    Path output = folder.resolve(words.get(0));
    Outcome.of(
            "",
            words.subList(1, words.size()),
            "--device",
            "java",
            RELEASE.resolve("raw/stack.tif"),
            output)
        .succeeded();
    assertThat(Noise.readAll(output)).isEqualTo(Noise.readAll(released));
    for (Path image : List.of(released, output)) {
      Calibration scale = Noise.infoOf(image).calibration();
      assertThat(List.of(scale.pixelWidth, scale.pixelHeight, scale.pixelDepth, scale.getZUnit()))
          .isEqualTo(List.of(0.1, 0.2, 0.5, "\u00b5m"));
    }
  }

  /** A copy of the released run, with its files' times. */
  private void restoreRun() throws IOException {
    for (String line : Files.readAllLines(RELEASE.resolve("times.txt"))) {
      String[] timeAndName = line.split(" ", 2);
      Path copy = folder.resolve(timeAndName[1]);
      Files.createDirectories(copy.getParent());
      Files.copy(RELEASE.resolve(timeAndName[1]), copy);
      long millis = new BigDecimal(timeAndName[0]).movePointRight(3).longValue();
      Files.setLastModifiedTime(copy, FileTime.fromMillis(millis));
    }
  }

  private Outcome run(String words) {
    return Outcome.of(words, folder.resolve("raw"), folder.resolve("filtered"));
  }

  @Test
  void itsJournalResumes() throws IOException {
    restoreRun();
    Files.delete(folder.resolve("filtered/photo.tif"));
    Files.writeString(folder.resolve("filtered/store.zarr/.DS_Store"), "stray");
    run("median --radius 2 --resume").failed(1, "begun with");
    assertThat(run("median --radius 1.5 --resume").succeeded().out())
        .contains("finished: 2 of 3", "Filtered 1 image ");
    assertThat(Noise.readAll(folder.resolve("filtered/photo.tif")))
        .isEqualTo(Noise.readAll(RELEASE.resolve("filtered/photo.tif")));
    assertThat(run("median --radius 1.5 --resume").succeeded().out()).contains("finished: 3 of 3");
  }

  @Test
  void itsJournalStillNoticesAChangedInput() throws IOException {
    restoreRun();
    Files.setLastModifiedTime(folder.resolve("raw/stack.tif"), FileTime.fromMillis(0));
    run("median --radius 1.5 --resume").failed(1, "stack.tif exists", "1 of 3");
  }

  @Test
  void itsOutputsCanBeReplaced() throws IOException {
    restoreRun();
    assertThat(run("box --overwrite").succeeded().out()).contains("Filtered 3 images");
  }
}
