package gpufilters.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.FilterException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstallerTest {
  private static final String JOCL = "org/jocl/CL.class";
  private static final String PLUGIN = "gpufilters/Border.class";

  @TempDir private Path dist;
  @TempDir private Path fiji;

  @BeforeEach
  void build() throws IOException {
    jar(dist.resolve("plugins/GPU_Filters-0.2.0.jar"), PLUGIN);
    jar(dist.resolve("jars/jocl-2.0.6.jar"), JOCL);
  }

  @Test
  void replacesOlderCopiesAndTouchesNothingElse() throws IOException {
    jar(fiji.resolve("plugins/Mine/GPU_Filters-0.1.0.jar"), PLUGIN);
    Files.writeString(fiji.resolve("plugins/GPU_Filters-0.1.0 (1).jar"), "half a download");
    jar(fiji.resolve("plugins/jocl.jar"), JOCL);
    jar(fiji.resolve("jars/jocl-2.0.2.jar"), JOCL);
    jar(fiji.resolve("jars/jocl-2.4.0.jar"), "com/jogamp/opencl/CLContext.class");
    jar(fiji.resolve("plugins/clij2_-2.5.3.1.jar"), "plugins.config");

    List<String> first = install();

    assertThat(first)
        .containsExactly(
            "jars/jocl-2.0.6.jar",
            "jars/jocl-2.4.0.jar",
            "plugins/GPU_Filters-0.2.0.jar",
            "plugins/clij2_-2.5.3.1.jar");
    assertThat(install()).isEqualTo(first);
  }

  @Test
  void keepsALaterJocl() throws IOException {
    Files.createDirectory(fiji.resolve("plugins"));
    jar(fiji.resolve("jars/jocl-2.0.10.jar"), JOCL);
    jar(fiji.resolve("jars/jocl-2.0.5.jar"), JOCL);

    assertThat(install()).containsExactly("jars/jocl-2.0.10.jar", "plugins/GPU_Filters-0.2.0.jar");
  }

  @ParameterizedTest
  @CsvSource({"Fiji, Fiji", "Fiji/Fiji.app, Fiji", "Fiji/Fiji.app/., Fiji", "Fiji.app, Fiji.app"})
  void takesEachOfFijisLayouts(String named, String installed) throws IOException {
    for (String folder : List.of("Fiji/plugins", "Fiji/Fiji.app/Contents", "Fiji.app/plugins")) {
      Files.createDirectories(fiji.resolve(folder));
    }

    assertThat(install(fiji.resolve(named)))
        .containsExactly(
            installed + "/jars/jocl-2.0.6.jar", installed + "/plugins/GPU_Filters-0.2.0.jar");
  }

  @Test
  void refusesAFolderThatIsNoImageJ() {
    assertThatThrownBy(this::install)
        .isInstanceOf(FilterException.class)
        .hasMessageContaining("no plugins folder");
    assertThat(fiji).isEmptyDirectory();
  }

  private List<String> install() throws IOException {
    return install(fiji);
  }

  /** Returns the files that are there afterwards. */
  private List<String> install(Path named) throws IOException {
    Installer.install(dist, named, new PrintStream(OutputStream.nullOutputStream()));
    try (Stream<Path> files = Files.walk(fiji)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> fiji.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  private static void jar(Path file, String entry) throws IOException {
    Files.createDirectories(file.getParent());
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry(entry));
    }
  }
}
