package gpufilters.installed.inside;

import static org.assertj.core.api.Assertions.assertThat;

import ij.IJ;
import ij.ImagePlus;
import ij.gui.OvalRoi;
import ij.process.ImageProcessor;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** accelerate_builtins on whole stacks, on unusual floats, and its account of a macro. */
public class BuiltInStackScenarios extends BothWays {
  private static ImagePlus movie(int bitDepth) {
    return NoisyDiscs.hyperstack(bitDepth, 48, 40, 1, 1, 40);
  }

  @ParameterizedTest
  @MethodSource("gpufilters.installed.inside.BuiltInScenarios#commands")
  void aMovieOfTinyFramesIsTaken(String command, String options, List<Integer> taken) {
    for (int bitDepth : new int[] {8, 16, 24, 32}) {
      assertSameBothWays(
          () -> movie(bitDepth), command, options + " stack", taken.contains(bitDepth), "auto");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Median..., radius=2",
    "Mean..., radius=2",
    "Top Hat..., radius=3 light",
    "Subtract Background..., rolling=12",
    "Convolve..., text1=[0.1 2 1 0 4 0 1 2 3] normalize",
    "Find Edges, ''"
  })
  void selectionsLutsAndOddPlanesOfAStackAreIdentical(String command, String options) {
    Supplier<ImagePlus> floats = () -> NoisyDiscs.hyperstack(32, 200, 150, 1, 5, 1);
    for (Supplier<ImagePlus> input :
        List.of(
            changed(floats, image -> image.setRoi(new OvalRoi(-20, 14, 190, 130))),
            changed(floats, image -> image.getProcessor().invertLut()),
            changed(floats, image -> image.getStack().setVoxel(5, 7, 2, Float.NaN)),
            changed(floats, image -> image.getStack().setVoxel(5, 7, 0, 1e-11)))) {
      assertSameBothWays(input, command, options + " stack", true, "auto");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Convert to Mask, method=Otsu background=Dark calculate black, true",
    "Convert to Mask, calculate, true",
    "Make Binary, method=Minimum background=Light calculate, true",
    "Make Binary, background=Dark calculate black, true",
    "Convert to Mask, method=MinError background=Dark calculate, false",
    "Convert to Mask, method=Li background=Dark calculate black list, false",
    "Convert to Mask, method=Otsu background=Dark black, false"
  })
  void eachPlaneGetsImageJsMask(String command, String options, boolean taken) {
    for (int bitDepth : new int[] {8, 16, 24, 32}) {
      assertSameBothWays(() -> movie(bitDepth), command, options, taken, "auto");
    }
    for (Consumer<ImagePlus> change :
        List.<Consumer<ImagePlus>>of(
            image -> image.getProcessor().invertLut(),
            image -> image.getProcessor().setThreshold(60, 200, ImageProcessor.RED_LUT),
            image -> image.setRoi(new OvalRoi(3, 4, 20, 20)),
            image -> image.getStack().setSliceLabel("first", 1),
            image -> image.getStack().getProcessor(3).set(7),
            image -> image.setSlice(9))) {
      assertSameBothWays(changed(() -> movie(8), change), command, options, taken, "auto");
      assertSameBothWays(changed(() -> movie(16), change), command, options, taken, "auto");
    }
    assertSameBothWays(
        () -> NoisyDiscs.hyperstack(16, 110, 100, 2, 3, 2), command, options, taken, "auto");
  }

  @Test
  void aBatchOfLargePlanesCanBeUndone() {
    for (String command : List.of("Gaussian Blur...", "Smooth", "Gaussian Blur...")) {
      assertSameBothWays(() -> NoisyDiscs.plane(32, 1100, 1000), command, "sigma=1", true, "auto");
    }
  }

  @Test
  void anArrayThatIsInAStackTwiceIsFilteredTwice() {
    Supplier<ImagePlus> twice =
        changed(
            () -> NoisyDiscs.hyperstack(16, 300, 290, 1, 3, 1),
            image -> image.getStack().setPixels(image.getStack().getPixels(2), 3));
    assertSameBothWays(twice, "Smooth", "stack", true, "auto");
    assertSameBothWays(twice, "Gaussian Blur 3D...", "x=1 y=1 z=1", false, "auto");
  }

  @ParameterizedTest
  @CsvSource({"0.01, 1", "0.5, 2.5", "0.97, 2"})
  void nansAreFilledAsByImageJ(double share, double radius) {
    Supplier<ImagePlus> holed =
        changed(
            () -> NoisyDiscs.hyperstack(32, 90, 70, 1, 3, 1),
            image -> {
              Random random = new Random(1);
              for (int n = 1; n <= image.getStackSize(); n++) {
                ImageProcessor plane = image.getStack().getProcessor(n);
                for (int i = 0; i < plane.getPixelCount(); i++) {
                  plane.setf(i, random.nextDouble() < share ? Float.NaN : plane.getf(i) - 900);
                }
              }
            });
    String options = "radius=" + radius;
    assertSameBothWays(holed, "Remove NaNs...", options + " stack", true, "auto");
    assertSameBothWays(
        changed(holed, image -> image.setRoi(new OvalRoi(9, 4, 70, 60))),
        "Remove NaNs...",
        options + " slice",
        true,
        "auto");
  }

  @Test
  void aBackgroundOfZeroHasImageJsSign() {
    Supplier<ImagePlus> dark =
        changed(
            () -> IJ.createImage("dark", 300, 290, 1, 32),
            image -> image.getProcessor().setf(9, 9, 7));
    for (String options : List.of("rolling=5 create", "rolling=40 create light", "rolling=40")) {
      assertSameBothWays(dark, "Subtract Background...", options, true, "opencl");
    }
  }

  @Test
  void theOptionsDialogAccountsForTheLastMacro() {
    accelerate(true, "java");
    String image = "setBatchMode(true); newImage('a', '16-bit noise', 300, 290, 1);";
    Desktop.macro(image + "run('Maximum...', 'radius=2'); return '';");
    Desktop.macro(
        image
            + "run('Despeckle'); run('Despeckle'); run('Subtract Background...', 'sliding');"
            + "makeRectangle(1, 1, 9, 9); run('Median 3D...', 'x=1 y=1 z=1'); run('Smooth'); return '';");

    DialogDriver options = Desktop.click("Plugins", "GPU Filters", "GPU Filters Options...");
    DialogDriver report = options.open("Show Last Macro");
    String account = report.area().getText();
    report.press("OK");
    Desktop.await("the report to close", () -> Desktop.dialogs().size() == 1);
    options.finish("Cancel");
    assertThat(account.lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("Despeckle ran on Java").endsWith("(2 times)"),
            line ->
                assertThat(line).contains("Subtract Background stayed with ImageJ", "paraboloid"),
            line -> assertThat(line).startsWith("Median 3D ran on Java"),
            line -> assertThat(line).contains("Smooth stayed with ImageJ", "few pixels"));
  }
}
