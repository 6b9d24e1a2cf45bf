package gpufilters.installed;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.installed.inside.BuiltInScenarios;
import gpufilters.installed.inside.BuiltInStackScenarios;
import gpufilters.installed.inside.ChainScenarios;
import gpufilters.installed.inside.CommandScenarios;
import gpufilters.installed.inside.DialogScenarios;
import gpufilters.installed.inside.FieldScenarios;
import gpufilters.installed.inside.NextLineScenarios;
import gpufilters.installed.inside.NoisyDiscs;
import gpufilters.installed.inside.UnknownVersionScenarios;
import gpufilters.installed.inside.Version154qScenarios;
import ij.IJ;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A real ImageJ, under Xvfb or headless, with only target/dist installed. */
@Tag("system")
class ImageJIT {
  private static Xvfb xvfb;
  @TempDir private static Path images;
  @TempDir private static Path java8Classes;
  private Installation installation;

  @BeforeAll
  static void prepare() throws IOException {
    xvfb = new Xvfb();
    IJ.saveAsTiff(
        NoisyDiscs.hyperstack(8, 67, 53, 1, 3, 1), images.resolve("stack.tif").toString());
    IJ.saveAsTiff(
        NoisyDiscs.hyperstack(16, 67, 53, 2, 1, 1), images.resolve("composite.tif").toString());
    IJ.saveAsTiff(NoisyDiscs.plane(32, 67, 53), images.resolve("floats.tif").toString());
    IJ.saveAsTiff(NoisyDiscs.plane(24, 67, 53), images.resolve("rgb.tif").toString());
    int failures =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "--release",
                "8",
                "-Xlint:-options",
                "-proc:none",
                "-cp",
                Installation.IJ.toString(),
                "-sourcepath",
                "src/test/java",
                "-d",
                java8Classes.toString(),
                "src/test/java/gpufilters/installed/inside/MenuTour.java");
    assertThat(failures).isZero();
  }

  @AfterAll
  static void stopXvfb() {
    xvfb.close();
  }

  @BeforeEach
  void install(@TempDir Path folder) throws IOException {
    installation = new Installation(folder);
  }

  @Test
  void theMenuGivesImageJsPixels() throws IOException {
    assertMenuIsRight(Installation.JAVA, "opencl");
  }

  @Tag("conda")
  @ParameterizedTest
  @CsvSource({"8,opencl", "21,opencl", "8,java"})
  void soItDoesOnFijisJavas(String version, String device) throws IOException {
    String java = System.getenv("GPU_FILTERS_JAVA_" + version);
    assertThat(java).as("GPU_FILTERS_JAVA_%s, which bin/test --all sets", version).isNotNull();
    assertMenuIsRight(java, device);
  }

  private void assertMenuIsRight(Object java, String device) throws IOException {
    assertRight(
        new Tour(installation, images, device).byMenu(java, xvfb.display(), java8Classes), device);
  }

  @Test
  void builtInsFollowImageJ154q(@TempDir Path classes) throws Exception {
    String imageJ = System.getProperty("gpufilters.test.ij", OtherImageJ.like154q(classes));
    assertThat(installation.scenarios(imageJ, xvfb.display(), Version154qScenarios.class).output())
        .contains("passed");
  }

  @Test
  void builtInsAreTriedFirstOnAnUnknownImageJ(@TempDir Path classes) throws Exception {
    String imageJ = OtherImageJ.unknown(classes);
    assertThat(
            installation.scenarios(imageJ, xvfb.display(), UnknownVersionScenarios.class).output())
        .contains("passed", "ImageJ's own filter ran. ImageJ 1.54p gives other pixels");
  }

  @Test
  void aMacroGivesImageJsPixels() throws IOException {
    assertRight(new Tour(installation, images, "opencl").byMacro(), "opencl");
  }

  @ParameterizedTest
  @ValueSource(strings = {"opencl", "java"})
  void aHeadlessScriptGivesImageJsPixelsAndItsJvmEnds(String device) throws IOException {
    assertRight(new Tour(installation, images, device).byScript(), device);
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        DialogScenarios.class,
        FieldScenarios.class,
        ChainScenarios.class,
        CommandScenarios.class,
        BuiltInScenarios.class,
        BuiltInStackScenarios.class,
        NextLineScenarios.class
      })
  void passesInPlainImageJ(Class<?> scenarios) {
    assertThat(installation.scenarios(xvfb.display(), scenarios).output()).contains("passed");
  }

  @Test
  void segmentationIsTheSameWithBuiltInsAccelerated() throws IOException {
    Path cells = installation.folder().resolve("cells.tif");
    IJ.saveAsTiff(NoisyDiscs.plane(16, 600, 500), cells.toString());
    Segmentation off = Segmentation.run(installation, cells, "opencl", false, 1);
    Segmentation on = Segmentation.run(installation, cells, "opencl", true, 1);

    assertThat(on.objects()).hasSizeGreaterThan(30).isEqualTo(off.objects());
    assertThat(List.of(off.accelerated(), on.accelerated())).containsExactly(0, 2);
  }

  @Test
  void theSwitchSurvivesARestartAndRemovingThePlugin() throws IOException {
    Path startUp = installation.folder().resolve("macros/RunAtStartup.ijm");
    String median = "newImage('a', '8-bit ramp', 400, 400, 1); run('Median...', 'radius=2'); ";
    String count = "result = call('gpufilters.imagej.builtin.Acceleration.count');";
    String switchOn = "run('GPU Filters Options...', 'accelerate_builtins'); result = 'on';";

    assertThat(startImageJ(switchOn)).isEqualTo("on");
    assertThat(startImageJ(median + count + "run('GPU Filters Options...', '');")).isEqualTo("1");
    assertThat(startUp).doesNotExist();
    assertThat(startImageJ(median + count + switchOn.replace("result = 'on';", ""))).isEqualTo("0");

    Files.move(installation.folder().resolve("plugins"), installation.folder().resolve("removed"));
    Files.createDirectory(installation.folder().resolve("plugins"));
    assertThat(startUp).exists();
    assertThat(startImageJ(median + "result = 'no error';")).isEqualTo("no error");
  }

  /** Starts ImageJ on a macro, and returns the value that it gives the variable `result`. */
  private String startImageJ(String macro) throws IOException {
    Path file =
        Files.writeString(
            installation.folder().resolve("session.ijm"),
            macro + "File.saveString(result, 'result.txt'); close('*'); run('Quit');");
    installation
        .plainImageJ(Installation.JAVA, xvfb.display())
        .with("ij.ImageJ", "-port0", "-macro", file)
        .output();
    return Files.readString(installation.folder().resolve("result.txt"));
  }

  private static void assertRight(List<Tour.Outcome> outcomes, String device) {
    assertThat(outcomes)
        .hasSize(16)
        .allMatch(Tour.Outcome::isRight)
        .allMatch(outcome -> outcome.infoLine().contains("Java (") == device.equals("java"));
  }
}
