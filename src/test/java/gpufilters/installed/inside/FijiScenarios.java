package gpufilters.installed.inside;

import static gpufilters.installed.inside.Samples.pixels;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.imagej.builtin.Acceleration;
import ij.IJ;
import ij.ImagePlus;
import ij.Prefs;
import ij.WindowManager;
import ij.macro.Interpreter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Macros and IJ.run in a headless stand-in for Fiji. */
public class FijiScenarios {
  private static final FijiStandIn FIJI = new FijiStandIn();

  private final ImagePlus image = Samples.plane(16, 300, 300);

  @BeforeEach
  void letSciJavaTakeTheLabels() {
    FIJI.takeOverLabels();
    assertThat(FijiStandIn.commandTable().get("GPU Median...")).startsWith("command:");
  }

  @Test
  void ijRunKeepsItsImageAndItsThread() {
    ImagePlus expected = InImageJ.byImageJ(image, "Median...", "radius=3");
    IJ.run(image, "GPU Median...", "radius=3 title=smooth");

    assertThat(pixels(WindowManager.getImage("smooth"))).isEqualTo(pixels(expected));
    assertThat(FIJI.modulesRun).hasValue(0);
  }

  @Test
  void aMacrosResultBecomesActive() {
    String title =
        IJ.runMacro(
            "newImage('a', '8-bit ramp', 32, 32, 1); run('GPU Box...'); run('GPU Convolve...', 'mask=[1 2 1] normalize title=b'); return getTitle;");

    assertThat(title).isEqualTo("b");
  }

  @Test
  void anErrorStopsAMacro() {
    Interpreter interpreter = new Interpreter();
    interpreter.run(
        "newImage('a', '8-bit', 8, 8, 1); run('GPU Box...', 'radius=-1'); call('ij.Prefs.set', 'went.on', 'yes');",
        "");

    assertThat(interpreter.getErrorMessage()).contains("radius", "-1");
    assertThat(Prefs.get("went.on", "no")).isEqualTo("no");
  }

  @Test
  void anErrorMakesIjRunThrow() {
    assertThatThrownBy(() -> IJ.run(image, "GPU Box...", "sigma=2"))
        .isInstanceOf(RuntimeException.class);
    assertThat(IJ.getErrorMessage()).contains("sigma", "radius");
  }

  @Test
  void theSavedSwitchActsWithNoStartUpMacro() {
    Prefs.set("gpufilters.accelerate_builtins", true);
    long before = Long.parseLong(Acceleration.count());
    IJ.run(image, "Median...", "radius=2");
    Prefs.set("gpufilters.accelerate_builtins", false);

    assertThat(Long.parseLong(Acceleration.count())).isEqualTo(before + 1);
  }
}
