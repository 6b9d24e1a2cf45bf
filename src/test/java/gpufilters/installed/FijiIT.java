package gpufilters.installed;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Border;
import gpufilters.Filter;
import gpufilters.GpuFilters;
import gpufilters.installed.inside.FijiDesktopScenarios;
import gpufilters.installed.inside.FijiScenarios;
import gpufilters.installed.inside.NoisyDiscs;
import gpufilters.installed.inside.Scenarios;
import gpufilters.installed.inside.UnhookedScenarios;
import ij.IJ;
import ij.ImagePlus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The plugin in the stand-in for Fiji, or in the real one that {@link Fiji} is told of. */
@Tag("system")
class FijiIT {
  private static Xvfb xvfb;
  @TempDir private Path folder;
  private Installation installation;
  private Fiji fiji;

  @BeforeAll
  static void startXvfb() throws IOException {
    xvfb = new Xvfb();
  }

  @AfterAll
  static void stopXvfb() {
    xvfb.close();
  }

  @BeforeEach
  void install() throws IOException {
    installation = new Installation(folder);
    fiji = new Fiji(installation, xvfb.display());
  }

  @ParameterizedTest
  @EnumSource(Fiji.Way.class)
  void eachWayInGivesImageJsPixels(Fiji.Way way) throws IOException {
    Path images = Files.createDirectory(folder.resolve("images"));
    IJ.saveAsTiff(NoisyDiscs.hyperstack(16, 67, 53, 2, 2, 1), images.resolve("a.tif").toString());
    IJ.saveAsTiff(NoisyDiscs.plane(24, 67, 53), images.resolve("b.tif").toString());

    assertThat(new Tour(installation, images, "opencl").inFiji(fiji, way))
        .hasSize(8)
        .allMatch(outcome -> outcome.isRight() && !outcome.infoLine().contains("Java ("));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void macrosAndScriptsGetWhatTheyAskFor(boolean visible) {
    assertPasses(fiji.jvm(visible), FijiScenarios.class);
  }

  @Test
  void theMenuTheSearchBarAndTheConsoleBehave() {
    assertPasses(fiji.jvm(true), FijiDesktopScenarios.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void withoutOurHooksACallFails(boolean visible) {
    assertPasses(
        fiji.jvm(visible).with("-Dscijava.plugin.blocklist=gpufilters.scijava.FijiService"),
        UnhookedScenarios.class);
  }

  @Test
  void theManualsFolderMacroWritesTheMedian() throws IOException {
    ImagePlus cells = NoisyDiscs.plane(16, 70, 50);
    IJ.saveAsTiff(cells, folder.resolve("cells.tif").toString());
    batch(Manual.examples("scripting.md", "ijm").get(0));

    assertThat(NoisyDiscs.pixels(IJ.openImage(folder.resolve("filtered/cells.tif").toString())))
        .isEqualTo(
            NoisyDiscs.pixels(GpuFilters.apply(cells, Filter.median(2).border(Border.MIRROR))));
  }

  @Test
  void theSavedSwitchActsInTheNextHeadlessRun() throws IOException {
    batch("run('GPU Filters Options...', 'accelerate_builtins');");

    assertThat(folder.resolve("macros/RunAtStartup.ijm")).doesNotExist();
    assertThat(
            batch(
                "newImage('a', '8-bit ramp', 400, 400, 1); run('Median...', 'radius=2');"
                    + "print('taken ' + call('gpufilters.imagej.builtin.Acceleration.count'));"))
        .contains("taken 1");
  }

  @Test
  void removeOutliersGivesImageJsPixelsInTheHeadlessDialog() throws IOException {
    String macro =
        """
        function filtered(on) {
          run('GPU Filters Options...', 'accelerate_builtins=' + on);
          newImage('a', '32-bit black', 400, 400, 3);
          for (z = 1; z <= 3; z++) { setSlice(z); setPixel(9, 9, 4); setPixel(99, 99, 8); }
          run('Remove Outliers...', 'radius=2 threshold=5 which=Bright stack');
          kept = '';
          for (z = 1; z <= 3; z++) {
            setSlice(z);
            kept = kept + d2s(getPixel(9, 9), 0) + d2s(getPixel(99, 99), 0);
          }
          return kept;
        }
        setBatchMode(true);
        off = filtered('false');
        on = filtered('true');
        print('off ' + off + ', on ' + on);
        print('taken ' + call('gpufilters.imagej.builtin.Acceleration.count'));
        """;
    assertThat(batch(macro)).contains("off 404040, on 404040", "taken 3");
  }

  @Test
  void datasetsBringTheirAxesAndKeepThem() {
    assertThat(fiji.script(Installation.TESTS.resolve("fiji/datasets.groovy"), "").output())
        .contains("passed");
  }

  @Test
  void aSmallContextBeforeFijisDoesNotSpoilThePatching() throws IOException {
    Path program =
        Files.writeString(
            folder.resolve("Twice.java"),
            """
            public class Twice {
              public static void main(String[] arguments) throws Exception {
                new org.scijava.Context(
                    org.scijava.event.EventService.class, gpufilters.scijava.FijiService.class);
                net.imagej.Main.main(arguments);
              }
            }
            """);
    Path macro =
        Files.writeString(
            folder.resolve("box.ijm"),
            "newImage('a', '8-bit', 9, 9, 1); run('GPU Box...'); print(getTitle);");

    assertThat(fiji.jvm(false).with(program, "--headless", "-batch", macro, "none").output())
        .contains("a-box");
  }

  private String batch(String macro) throws IOException {
    return fiji.batch(Files.writeString(folder.resolve("macro.ijm"), macro), folder).output();
  }

  private static void assertPasses(Command jvm, Class<?> scenarios) {
    assertThat(Fiji.inside(jvm, Scenarios.class, scenarios.getName()).output()).contains("passed");
  }
}
