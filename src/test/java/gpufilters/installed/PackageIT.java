package gpufilters.installed;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.about.Version;
import gpufilters.installed.inside.NoisyDiscs;
import ij.IJ;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the build delivers, used away from the checkout. */
class PackageIT {
  private static final String NAME = "GPU_Filters-" + Version.NUMBER;
  private static final int JAVA_8 = 52;

  @TempDir private Path folder;

  @Tag("system")
  @Test
  void theZipHoldsTheTwoJarsAndRuns() throws IOException {
    Path zip = Installation.TARGET.resolve(NAME + ".zip");
    assertThat(filesIn(zip))
        .containsExactlyInAnyOrder("plugins/" + NAME + ".jar", "jars/jocl-2.0.6.jar");

    Path imageJ = Files.createDirectory(folder.resolve("Image J"));
    new Command(Installation.JAVA.resolveSibling("jar"), "xf", zip).in(imageJ).output();
    assertRunsTheMainJob(imageJ);
  }

  @Tag("system")
  @Test
  void aDoubleClickOnTheInstallerAsksUntilItGetsAnImageJ() throws IOException {
    Path imageJ = Files.createDirectories(folder.resolve("Fiji/plugins")).getParent();
    try (Xvfb xvfb = new Xvfb()) {
      String classPath = Installation.INSTALLER + File.pathSeparator + Installation.TESTS;
      String shown =
          new Command(
                  Installation.JAVA,
                  "-cp",
                  classPath,
                  InstallerUser.class.getName(),
                  folder,
                  imageJ)
              .env("DISPLAY", xvfb.display())
              .output();
      assertThat(shown).containsSubsequence("Not installed", "no plugins folder", "Restart ImageJ");
    }
    assertThat(imageJ.resolve("plugins/" + NAME + ".jar"))
        .hasSameBinaryContentAs(Installation.TARGET.resolve("dist/plugins/" + NAME + ".jar"));
  }

  @Test
  void theInstallerNeedsNoDisplay() throws IOException {
    Files.createDirectory(folder.resolve("plugins"));
    Command installer = new Command(Installation.JAVA, "-jar", Installation.INSTALLER);
    assertThat(installer.run().err()).contains("name one folder");
    installer.with(folder).output();
    assertThat(folder.resolve("jars/jocl-2.0.6.jar")).exists();
  }

  @Test
  void thePluginIsJava8AndCarriesNoLibrary() throws IOException {
    Path jar = Installation.TARGET.resolve("dist/plugins/" + NAME + ".jar");
    assertThat(filesIn(jar))
        .contains("LICENSE", "plugins.config", "META-INF/json/org.scijava.plugin.Plugin");
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry :
          zip.stream().filter(each -> each.getName().endsWith(".class")).toList()) {
        assertThat(entry.getName())
            .startsWith("gpufilters/")
            .doesNotContain("launcher", "KernelTimer");
        assertThat(zip.getInputStream(entry).readNBytes(8)[7]).isEqualTo((byte) JAVA_8);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"6.2.0, 'needs ImgLib2 7.0.0 or later, but this one is 6.2.0'", "7.0.0, 'gave 3.0'"})
  void anOldImgLib2WorksOrIsNamed(String version, String expected) throws IOException {
    Path program =
        Files.writeString(
            folder.resolve("Old.java"),
            """
            public class Old {
              public static void main(String[] arguments) {
                var row = net.imglib2.img.array.ArrayImgs.floats(new float[] {9, 3, 1}, 1, 3);
                var median = gpufilters.Filter.median(1).device("java");
                System.err.println("gave " + gpufilters.ImgLib2Filters.apply(row, "YX", median).getAt(0, 1));
              }
            }
            """);
    String classPath =
        String.join(
            File.pathSeparator,
            Installation.IJ.toString(),
            Installation.TARGET.resolve("dist/plugins/" + NAME + ".jar").toString(),
            Installation.TARGET.resolve("old-imglib2/imglib2-" + version + ".jar").toString());

    assertThat(new Command(Installation.JAVA, "-cp", classPath, program).run().err())
        .contains(expected);
  }

  @Tag("system")
  @Test
  void aCloneInstallsIntoImageJAndServesAnotherMavenProject() throws IOException {
    Path clone = cloneOfThisTree();
    Path repository = scratchRepository();
    maven(repository, "-Prelease", "-Dmaven.test.skip=true", "-DskipITs", "install")
        .in(clone)
        .output();
    Path installed = repository.resolve("gpufilters/GPU_Filters/" + Version.NUMBER);
    assertThat(filesIn(installed.resolve(NAME + "-sources.jar")))
        .contains("gpufilters/Filter.java");
    assertThat(filesIn(installed.resolve(NAME + "-javadoc.jar")))
        .contains("gpufilters/Filter.html");

    Path imageJ = Files.createDirectories(folder.resolve("Fiji.app/plugins")).getParent();
    new Command(clone.resolve("bin/gpu-filters"), "install", imageJ).output();
    assertRunsTheMainJob(imageJ);

    assertThat(runTheManualsProject(repository)).contains("GPU Median... radius=2");
    try (Stream<Path> groups = Files.list(repository)) {
      for (Path link : groups.filter(Files::isSymbolicLink).toList()) {
        Files.delete(link);
      }
    }
  }

  /** The working tree is committed to a repository of its own, so that its edits are tested too. */
  private Path cloneOfThisTree() {
    Path origin = folder.resolve("origin.git");
    new Command("git", "init", "--bare", origin).output();
    for (String step : List.of("add --all", "commit --message=Test")) {
      new Command(
              "git",
              "-c",
              "user.name=Test",
              "-c",
              "user.email=test@example.invalid",
              "-c",
              "commit.gpgsign=false",
              "--git-dir=" + origin,
              "--work-tree=.")
          .with((Object[]) step.split(" "))
          .output();
    }
    new Command("git", "clone", origin.toUri(), folder.resolve("clone")).output();
    return folder.resolve("clone");
  }

  /** It borrows the user's downloads through links, but has our group to itself. */
  private Path scratchRepository() throws IOException {
    Path repository = Files.createDirectory(folder.resolve("repository"));
    try (Stream<Path> groups = Files.list(Path.of(System.getProperty("localRepository")))) {
      for (Path group : groups.filter(each -> !each.endsWith("gpufilters")).toList()) {
        Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
      }
    }
    return repository;
  }

  private String runTheManualsProject(Path repository) throws IOException {
    Path project = folder.resolve("project");
    Path sources = Files.createDirectories(project.resolve("src/main/java"));
    Files.writeString(sources.resolve("Smooth.java"), Manual.examples("install.md", "java").get(0));
    Files.writeString(
        project.resolve("pom.xml"),
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>example</groupId><artifactId>smooth</artifactId><version>1</version>
          <properties><maven.compiler.release>8</maven.compiler.release></properties>
          <dependencies>%s</dependencies>
        </project>
        """
            .formatted(Manual.examples("install.md", "xml").get(0)));
    maven(
            repository,
            "org.apache.maven.plugins:maven-compiler-plugin:3.14.1:compile",
            "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies")
        .in(project)
        .output();

    assertThat(project.resolve("target/dependency").toFile().list())
        .containsExactlyInAnyOrder(NAME + ".jar", "ij-1.54p.jar", "jocl-2.0.6.jar");
    return new Command(
            Installation.JAVA,
            "-Duser.home=" + folder,
            "-cp",
            "target/classes" + File.pathSeparator + "target/dependency/*",
            "Smooth")
        .in(project)
        .output();
  }

  private static Command maven(Path repository, Object... arguments) {
    return new Command("mvn", "-B", "-q", "-Dmaven.repo.local=" + repository).with(arguments);
  }

  private void assertRunsTheMainJob(Path imageJ) throws IOException {
    Path images = Files.createDirectory(folder.resolve("images"));
    IJ.saveAsTiff(NoisyDiscs.plane(16, 67, 53), images.resolve("cells.tif").toString());

    assertThat(new Tour(new Installation(imageJ), images, "opencl").byMacro())
        .hasSize(4)
        .allMatch(Tour.Outcome::isRight);
  }

  private static List<String> filesIn(Path archive) throws IOException {
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      return zip.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName).toList();
    }
  }
}
