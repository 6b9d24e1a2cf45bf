package gpufilters.installed;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.installed.inside.StoredFilesScenarios;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import released.Client;

/**
 * What users wrote and stored with release f10d78f, on today's package. The release itself made the
 * files and the expected output, and client.jar is {@link Client} compiled against its jar, so none
 * of them is ever made again.
 */
class ReleaseIT {
  private static final Path RELEASED = Installation.TESTS.resolve("released/f10d78f");

  @TempDir private Path folder;
  private Installation installation;

  @BeforeEach
  void install() throws IOException {
    installation = new Installation(folder);
  }

  @Test
  void aCompiledProgramGivesTheSamePixels() throws IOException {
    assertClientPrintsTheSame(RELEASED.resolve("client.jar"));
  }

  @Test
  void soItDoesWhenCompiledAgain() throws IOException {
    assertClientPrintsTheSame(Installation.TESTS);
  }

  private void assertClientPrintsTheSame(Path classes) throws IOException {
    Command client =
        installation
            .withSciJava(classes)
            .with("-Djava.awt.headless=true", Client.class.getName(), "result");
    assertPrints(client, "client.txt");
  }

  @Tag("system")
  @ParameterizedTest
  @ValueSource(strings = {"java", "opencl"})
  void macroLinesGiveTheSamePixelsAndTitles(String device) throws IOException {
    Files.copy(RELEASED.resolve("mask.txt"), folder.resolve("mask.txt"));
    Command macro = installation.macro(RELEASED.resolve("lines.ijm"), folder);
    assertPrints(macro.env("GPU_FILTERS_DEVICE", device), "lines.txt");
  }

  @Tag("system")
  @Test
  void whatWasStoredStillOpens() throws IOException {
    copyInto("home/.imagej", "IJ_Prefs.txt");
    copyInto("macros", "RunAtStartup.ijm");
    try (Xvfb xvfb = new Xvfb()) {
      assertThat(installation.scenarios(xvfb.display(), StoredFilesScenarios.class).output())
          .contains("passed");
    }
  }

  private void copyInto(String subfolder, String name) throws IOException {
    Path target = Files.createDirectories(folder.resolve(subfolder));
    Files.copy(RELEASED.resolve(name), target.resolve(name));
  }

  /** Notices about the machine's devices may come between the lines. */
  private static void assertPrints(Command command, String expected) throws IOException {
    List<String> lines = Files.readAllLines(RELEASED.resolve(expected));
    assertThat(command.output().lines()).containsSubsequence(lines);
  }
}
