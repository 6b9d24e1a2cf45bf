package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.about.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive's gpu-filters.cmd with Java for Windows, under Wine, whose drive Z: is the root. */
@Tag("conda")
class WindowsLauncherIT {
  @TempDir static Path folder;
  private static Path launcher;

  @BeforeAll
  static void unpack() throws Exception {
    String name = "gpu-filters-" + Version.NUMBER;
    Path place = Files.createDirectory(folder.resolve("my tools"));
    Path archive = Path.of("target", name + ".zip");
    Child.run(new ProcessBuilder(Child.line("unzip -q", archive, "-d", place))).succeeded();
    launcher = place.resolve(name + "/bin/gpu-filters.cmd");
    Noise.write(folder.resolve("in.tif"), 2, 20, 30);
  }

  @AfterAll
  static void letWineEnd() throws Exception {
    Child.run(new ProcessBuilder("wineserver", "--wait"));
  }

  private static String onWindows(Path path) {
    return "Z:" + path.toString().replace('/', '\\');
  }

  /** Runs a line as if typed. The shell carries it, whatever the locale of the test's own JVM. */
  private static Outcome typed(String arguments, String thenInShell) throws Exception {
    String java = System.getenv("GPU_FILTERS_WINDOWS_JAVA");
    assertThat(java).as("GPU_FILTERS_WINDOWS_JAVA, which bin/test --all sets").isNotNull();
    Files.writeString(folder.resolve("line.txt"), '"' + onWindows(launcher) + "\" " + arguments);
    Files.writeString(folder.resolve("typed.cmd"), "@%LINE%\r\n");
    Files.writeString(
        folder.resolve("typed.sh"),
        "set -e; LINE=$(cat line.txt) wine cmd /c typed.cmd\n" + thenInShell);
    ProcessBuilder builder = new ProcessBuilder("sh", "typed.sh").directory(folder.toFile());
    builder.environment().keySet().removeAll(List.of("LD_PRELOAD", "DISPLAY"));
    builder.environment().put("LC_ALL", "C.UTF-8");
    builder.environment().put("JAVA_HOME", onWindows(Path.of(java).getParent().getParent()));
    builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    builder.environment().put("GPU_FILTERS_DEVICE", "java");
    return Child.run(builder);
  }

  private static void assertIsFiltered(Path result, String words, Object... more) throws Exception {
    Path expected = Files.createTempDirectory(folder, "linux").resolve("out.tif");
    Outcome.of(words, List.of(more), folder.resolve("in.tif"), expected).succeeded();
    assertThat(Noise.readAll(result)).isEqualTo(Noise.readAll(expected));
  }

  @Test
  void aFolderGetsLinuxsPixelsWithTheManualsQuotesAndALastBackslash() throws Exception {
    Path raw = Files.createDirectory(folder.resolve("raw"));
    Files.copy(folder.resolve("in.tif"), raw.resolve("a.tif"));
    Files.copy(folder.resolve("in.tif"), raw.resolve("b.tif"));
    typed("convolve --mask '1 2 1; 2 4 2' --normalize raw \"out dir\\\"", "").succeeded();
    for (String name : List.of("out dir/a.tif", "out dir/b.tif")) {
      assertIsFiltered(folder.resolve(name), "convolve --normalize --mask", "1 2 1; 2 4 2");
    }
  }

  @Test
  void aNameOutsideTheCodePageReplacesNoOtherFile() throws Exception {
    Path bystander = Files.copy(folder.resolve("in.tif"), folder.resolve("ab.tif"));
    String name = "\u7ed3\u679c.tif";
    typed("median --overwrite in.tif " + name, "mv " + name + " named.tif").succeeded();
    assertThat(bystander).hasSameBinaryContentAs(folder.resolve("in.tif"));
    assertIsFiltered(folder.resolve("named.tif"), "median");
  }

  @Test
  void anOutputThatIsHeldOpenKeepsBothItAndTheResult() throws Exception {
    Path held = Files.copy(folder.resolve("in.tif"), folder.resolve("held.tif"));
    typed("median --overwrite in.tif held.tif <held.tif", "")
        .failed(1, "another program", "It is kept as");
    assertThat(held).hasSameBinaryContentAs(folder.resolve("in.tif"));
    Path drafts = folder.resolve("held.tif.gpu-filters-partial");
    Path kept = drafts.resolve(Folders.names(drafts).iterator().next());
    assertIsFiltered(Files.move(kept, folder.resolve("kept.tif")), "median");
  }
}
