package gpufilters.installed.inside;

import static gpufilters.installed.inside.NoisyDiscs.pixels;
import static org.assertj.core.api.Assertions.assertThat;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.measure.Calibration;
import ij.plugin.FolderOpener;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An ImageJ that starts on the preferences and the start-up macro that release f10d78f wrote. */
@TestMethodOrder(OrderAnnotation.class)
public class StoredFilesScenarios extends InImageJ {
  @Test
  @Order(1)
  void theStartUpLineAcceleratesAndTheUsersOwnLineRuns() {
    IJ.run(NoisyDiscs.plane(8, 400, 400), "Median...", "radius=2");
    assertThat(BothWays.count()).isOne();
    assertThat(IJ.getLog()).contains("Good morning");
  }

  @Test
  @Order(2)
  void theSettingsHoldAndTheLineCanBeRemoved() {
    DialogDriver options = Desktop.open("GPU Filters Options...");
    assertThat(options.text("Memory budget")).isEqualTo("321");
    options.tick("Accelerate ImageJ's built-in filters", false).finish("OK");

    assertThat(Path.of("macros/RunAtStartup.ijm")).hasContent("print(\"Good morning\");");
    assertThat(Path.of("home/.imagej/IJ_Prefs.txt")).content().contains("gpufilters.device=java");
  }

  @ParameterizedTest
  @CsvSource({
    "GPU Median...,radius=4 radius_z=1 shape=square border=mirror",
    "GPU Convolve...,mask=[1 2 1; 0 4 -1; 3 2 1] normalize",
    "GPU Filter Chain...,steps=[minimum radius=3; maximum radius=3 subtract]"
  })
  void aDialogOpensWithItsValues(String label, String options) {
    ImagePlus image = Desktop.show(NoisyDiscs.hyperstack(16, 64, 48, 1, 3, 1));
    Desktop.open(label).finish("OK");
    assertThat(WindowManager.getCurrentImage().getInfoProperty()).contains(options);
    assertThat(WindowManager.getCurrentImage()).isNotSameAs(image);
  }

  @Test
  void aSaveToFolderOpensWholeAndCanBeFiltered() throws URISyntaxException {
    Path saved = Path.of(getClass().getResource("/released/f10d78f/saved").toURI());
    ImagePlus opened = FolderOpener.open(saved.toString(), "virtual");
    ImagePlus expected =
        byImageJ(NoisyDiscs.hyperstack(16, 20, 12, 2, 2, 1), "Median...", "radius=1");

    assertThat(pixels(opened)).isEqualTo(pixels(expected));
    ImagePlus third = IJ.openImage(saved.resolve("plane-0003.tif").toString());
    Calibration scale = third.getCalibration();
    assertThat(new double[] {scale.pixelWidth, scale.pixelHeight}).containsExactly(0.25, 0.5);
    assertThat(third.getInfoProperty()).contains("c:1/2 z:2/2");
    assertThat(third.getStack().getSliceLabel(1)).isEqualTo("plane 3");

    IJ.run(opened, "GPU Maximum...", "radius=2");
    assertThat(pixels(WindowManager.getCurrentImage()))
        .isEqualTo(pixels(byImageJ(expected, "Maximum...", "radius=2")));
  }
}
