package gpufilters.installed.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A Fiji in which our service has not started. */
public class UnhookedScenarios {
  @ParameterizedTest
  @ValueSource(strings = {"", ", 'radius=2'", ", 'radius=2 in_place=true'"})
  void aMacroStops(String options) {
    assertThat(FijiScenarios.errorOf("run('GPU Median...'" + options + ");"))
        .contains("Nothing was filtered", "Restart Fiji");
    assertThat(WindowManager.getImageTitles()).containsOnly("a");
    Desktop.closeImages();
  }

  @Test
  void ijRunThrows() {
    ImagePlus image = NoisyDiscs.plane(8, 20, 20);
    IJ.redirectErrorMessages(IJ.getInstance() != null);

    assertThatThrownBy(
            () ->
                FijiScenarios.inScript(
                    () -> {
                      IJ.run(image, "GPU Median...", "radius=2");
                      return null;
                    }))
        .hasCauseInstanceOf(RuntimeException.class);
    assertThat(IJ.getErrorMessage()).contains("Nothing was filtered");
  }
}
