package gpufilters.installed.inside;

import static gpufilters.installed.inside.NoisyDiscs.pixels;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import ij.IJ;
import ij.ImagePlus;
import ij.Menus;
import ij.gui.Line;
import ij.gui.OvalRoi;
import ij.process.ImageProcessor;
import ij.process.ImageStatistics;
import ij.process.LUT;
import java.awt.Color;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** accelerate_builtins: ImageJ's commands must leave an image in the same state, on and off. */
public class BuiltInScenarios extends BothWays {
  private static final int WIDTH = 310;
  private static final int HEIGHT = 290;
  private static final String WHOLE_MASK = "text1=[1 -2 0 3 1\n2 9 3 0 -1\n1 4 1 1 1\n]";

  /** A command, its options, and the bit depths that we must take over. */
  static Stream<Arguments> commands() {
    List<Integer> all = List.of(8, 16, 24, 32);
    List<Integer> whole = List.of(8, 16, 24);
    return Stream.of(
        arguments("Gaussian Blur...", "sigma=2.2", all),
        arguments("Gaussian Blur...", "sigma=11", all),
        arguments("Gaussian Blur...", "radius=5", all),
        arguments("Gaussian Blur...", "sigma=0", List.of()),
        arguments("Mean...", "radius=9.5", all),
        arguments("Median...", "radius=2.5", all),
        arguments("Median...", "radius=0", all),
        arguments("Minimum...", "radius=3", all),
        arguments("Maximum...", "radius=1.5", all),
        arguments("Unsharp Mask...", "radius=1.7 mask=0.7", all),
        arguments("Convolve...", WHOLE_MASK + " normalize", all),
        arguments("Convolve...", WHOLE_MASK, all),
        arguments("Convolve...", "text1=[1 0 -1 2 0 -2 1 0 -1] normalize", all),
        arguments("Convolve...", "text1=[0.1 0.2 -0.3\n] normalize", all),
        arguments("Convolve...", "text1=[0.11 0.2 0.3\n0.7 -1.3 0\n2.5 1e-3 1\n]", all),
        arguments("Convolve...", "text1=[-1 -2 -1\n] normalize", all),
        arguments("Convolve...", "text1=[1e-20 1 1\n]", List.of()),
        arguments("Subtract Background...", "rolling=7", all),
        arguments("Subtract Background...", "rolling=40 light separate", all),
        arguments("Subtract Background...", "rolling=15 create disable", all),
        arguments("Subtract Background...", "rolling=15 sliding", List.of()),
        arguments("Variance...", "radius=3", whole),
        arguments("Top Hat...", "radius=6", all),
        arguments("Top Hat...", "radius=6 light", all),
        arguments("Top Hat...", "radius=3 light don't", all),
        arguments("Remove Outliers...", "radius=2 threshold=20.5 which=Dark", all),
        arguments("Despeckle", "", all),
        arguments("Smooth", "", all),
        arguments("Sharpen", "", all),
        arguments("Find Edges", "", all));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void planesAreIdenticalForEveryType(String command, String options, List<Integer> taken) {
    for (int bitDepth : new int[] {8, 16, 24, 32}) {
      assertSameBothWays(() -> plane(bitDepth), command, options, taken.contains(bitDepth), "auto");
    }
    assertSameBothWays(() -> plane(16), command, options, taken.contains(16), "opencl");
  }

  @ParameterizedTest
  @CsvSource({
    "Gaussian Blur...,sigma=1.5,false",
    "Unsharp Mask...,radius=2 mask=0.5,false",
    "Median...,radius=2,true",
    "Mean...,radius=7,true",
    "Subtract Background...,rolling=12,true",
    "Top Hat...,radius=4,true",
    "Variance...,radius=2,true",
    "Remove Outliers...,radius=2 threshold=9 which=Bright,true",
    "Smooth,'',true",
    "Sharpen,'',true",
    "Find Edges,'',true",
    "Convolve...,text1=[0.1 2 1 0 4 0 1 2 3] normalize,true",
    "Convolve...,text1=[1 2 1 0 4 0 1 2 3] normalize,true"
  })
  void selectionsStacksAndOddImagesAreIdentical(
      String command, String options, boolean takesSelections) {
    Consumer<Consumer<ImagePlus>> check =
        change ->
            assertSameBothWays(
                changed(() -> plane(16), change), command, options, takesSelections, "auto");
    check.accept(image -> image.setRoi(new OvalRoi(-20, 14, 300, 270)));
    check.accept(image -> image.setRoi(30, 12, 270, 278));
    assertSameBothWays(
        changed(() -> plane(8), image -> image.setRoi(0, 9, 2, 99)),
        command,
        options,
        command.startsWith("Subtract"),
        "auto");
    assertSameBothWays(() -> NoisyDiscs.plane(8, 40, 30), command, options, false, "auto");

    Supplier<ImagePlus> stack =
        changed(() -> NoisyDiscs.hyperstack(8, WIDTH, HEIGHT, 1, 5, 1), image -> image.setSlice(3));
    assertSameBothWays(stack, command, options + " stack", true, "auto");
    assertSameBothWays(stack, command, options + " slice", true, "auto");
    assertSameBothWays(
        () -> NoisyDiscs.hyperstack(16, WIDTH, HEIGHT, 3, 1, 1), command, options, true, "auto");
    for (Consumer<ImagePlus> change :
        List.<Consumer<ImagePlus>>of(
            image -> image.getProcessor().invertLut(),
            image -> image.setLut(LUT.createLutFromColor(Color.MAGENTA)),
            image -> image.getProcessor().setThreshold(60, 200, ImageProcessor.RED_LUT),
            image -> image.setDisplayRange(20, 180),
            image -> image.setProcessor(image.getProcessor().createProcessor(WIDTH, HEIGHT)),
            image -> image.setRoi(new Line(3, 4, 50, 60)))) {
      assertSameBothWays(changed(() -> plane(8), change), command, options, true, "auto");
    }
  }

  @ParameterizedTest
  @CsvSource({"NaN", "Infinity", "-0.0", "1e-40"})
  void unusualFloatsGoToImageJ(float value) {
    Supplier<ImagePlus> odd =
        changed(() -> plane(32), image -> image.getProcessor().setf(5, 7, value));
    assertSameBothWays(odd, "Gaussian Blur...", "sigma=2", false, "auto");
    assertSameBothWays(odd, "Unsharp Mask...", "radius=2 mask=0.6", false, "auto");
    assertSameBothWays(odd, "Minimum...", "radius=2", false, "auto");
  }

  @ParameterizedTest
  @CsvSource({"16,false", "32,true"})
  void aBlackImageThatWasDrawnOnGetsTheSameDisplayRange(int bitDepth, boolean takesGaussian) {
    Supplier<ImagePlus> drawnOn =
        changed(
            () -> IJ.createImage("black", WIDTH, HEIGHT, 1, bitDepth),
            image -> {
              image.resetDisplayRange();
              image.getProcessor().setf(40, 40, 900);
            });
    assertSameBothWays(drawnOn, "Gaussian Blur...", "sigma=2", takesGaussian, "auto");
    assertSameBothWays(drawnOn, "Median...", "radius=2", true, "auto");
    assertSameBothWays(drawnOn, "Unsharp Mask...", "radius=2 mask=0.6", false, "auto");
  }

  @ParameterizedTest
  @CsvSource({"radius=2 threshold=9,0", "radius=2,1"})
  void outliersMeasureTheImageOnlyIfTheirSliderCounts(String options, int expected) {
    AtomicInteger measured = new AtomicInteger();
    ImagePlus image =
        new ImagePlus("counting", plane(32).getProcessor()) {
          @Override
          public ImageStatistics getRawStatistics() {
            measured.incrementAndGet();
            return super.getRawStatistics();
          }
        };
    accelerate(true, "auto");
    IJ.run(image, "Remove Outliers...", options);
    assertThat(measured).hasValue(expected);
    assertSameBothWays(() -> plane(32), "Remove Outliers...", options, true, "auto");
  }

  @Test
  void scaledUnitsAreIdentical() {
    Supplier<ImagePlus> calibrated =
        changed(
            () -> plane(16),
            image -> IJ.run(image, "Properties...", "unit=um pixel_width=0.3 pixel_height=0.7"));
    assertSameBothWays(calibrated, "Gaussian Blur...", "sigma=1.1 scaled", true, "auto");
  }

  @ParameterizedTest
  @CsvSource({
    "Gaussian Blur 3D...",
    "Mean 3D...",
    "Median 3D...",
    "Minimum 3D...",
    "Maximum 3D...",
    "Variance 3D..."
  })
  void volumesAreIdentical(String command) {
    for (int bitDepth : new int[] {8, 16, 24, 32}) {
      boolean taken = !command.startsWith("Variance") || bitDepth <= 16;
      assertSameBothWays(
          changed(
              () -> NoisyDiscs.hyperstack(bitDepth, 110, 100, 1, 6, 1),
              image -> image.setRoi(5, 5, 20, 20)),
          command,
          "x=1.5 y=1 z=2",
          taken,
          "auto");
    }
    for (int[] sizes : new int[][] {{2, 6, 1}, {2, 1, 6}, {1, 6, 2}}) {
      assertSameBothWays(
          () -> NoisyDiscs.hyperstack(16, WIDTH, HEIGHT, sizes[0], sizes[1], sizes[2]),
          command,
          "x=1 y=0 z=1",
          true,
          "auto");
    }
    // ImageJ gives an omitted size its value from the last run.
    assertSameBothWays(() -> plane(16), command, "y=1 z=0", true, "auto");
  }

  @Test
  void theDialogsAreImageJsOwn() {
    ImagePlus image = Desktop.show(plane(16));
    String expected = pixels(byImageJ(image, "Median...", "radius=4"));
    List<List<String>> labels = new ArrayList<>();
    for (boolean on : new boolean[] {false, true}) {
      accelerate(on, "auto");
      for (String command : new String[] {"Convolve...", "Median 3D..."}) {
        DialogDriver dialog = Desktop.click("Process", "Filters", command);
        labels.add(dialog.labels());
        dialog.finish("Cancel");
      }
    }
    assertThat(labels.subList(2, 4)).isEqualTo(labels.subList(0, 2));

    long before = count();
    Desktop.click("Process", "Filters", "Median...")
        .tick("Preview", true)
        .type("Radius", "30")
        .type("Radius", "4")
        .finish("OK");
    assertThat(pixels(image)).isEqualTo(expected);
    assertThat(count()).isGreaterThan(before);
  }

  @Test
  void survivesRefreshMenusAndSwitchingOffRestoresEverything() {
    Map<String, String> before = commandTable();
    accelerate(true, "opencl");
    assertThat(commandTable()).isNotEqualTo(before);
    IJ.run("Refresh Menus");
    long count = count();
    IJ.run(plane(8), "Median...", "radius=2");
    assertThat(count()).isEqualTo(count + 1);

    accelerate(false, "auto");
    assertThat(commandTable()).isEqualTo(before);
  }

  private static ImagePlus plane(int bitDepth) {
    return NoisyDiscs.plane(bitDepth, WIDTH, HEIGHT);
  }

  @SuppressWarnings("unchecked")
  private static Map<String, String> commandTable() {
    return new HashMap<String, String>(Menus.getCommands());
  }
}
