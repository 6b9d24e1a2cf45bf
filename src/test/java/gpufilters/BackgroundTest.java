package gpufilters;

import static gpufilters.Samples.assertRefused;
import static gpufilters.Samples.assertSamePixels;
import static gpufilters.Samples.noise;
import static ij.plugin.filter.RankFilters.OUTLIERS;
import static ij.plugin.filter.RankFilters.TOP_HAT;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.engine.opencl.TestDevice;
import ij.ImagePlus;
import ij.ImageStack;
import ij.plugin.filter.BackgroundSubtracter;
import ij.plugin.filter.RankFilters;
import ij.process.ColorProcessor;
import ij.process.ImageProcessor;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Subtract Background and its relatives on whole images: colours, LUTs, units, refusals. */
class BackgroundTest {
  private static final Map<Filter, Consumer<ImageProcessor>> BY_IMAGEJ =
      Map.of(
          Filter.subtractBackground(12), plane -> roll(plane, 12, false, true),
          Filter.subtractBackground(4).lightBackground().disableSmoothing(),
              plane -> roll(plane, 4, true, false),
          Filter.subtractBackground(40).separateColors().createBackground(),
              plane ->
                  new BackgroundSubtracter()
                      .rollingBallBackground(plane, 40, true, false, false, true, true),
          Filter.topHat(3), plane -> new RankFilters().rank(plane, 3, TOP_HAT),
          Filter.topHat(3).lightBackground(),
              plane -> new RankFilters().rank(plane, 3, TOP_HAT, 0, 0, true, false),
          Filter.removeOutliers(2, 7), plane -> new RankFilters().rank(plane, 2, OUTLIERS, 0, 7),
          Filter.removeOutliers(2, 7).darkOutliers(),
              plane -> new RankFilters().rank(plane, 2, OUTLIERS, 1, 7),
          Filter.findEdges(), ImageProcessor::findEdges);

  private static void roll(ImageProcessor plane, double radius, boolean light, boolean smooth) {
    BackgroundSubtracter ball = new BackgroundSubtracter();
    if (plane instanceof ColorProcessor colours) {
      ball.rollingBallBrightnessBackground(colours, radius, false, light, false, smooth, true);
    } else {
      ball.rollingBallBackground(plane, radius, false, light, false, smooth, true);
    }
  }

  private static ImagePlus byImageJ(ImagePlus image, Consumer<ImageProcessor> command) {
    return Samples.eachPlane(
        image,
        plane -> {
          if (image.isInvertedLut()) {
            plane.invertLut();
          }
          command.accept(plane);
        });
  }

  private static void checkAll(ImagePlus image, String device) {
    BY_IMAGEJ.forEach(
        (filter, command) ->
            assertSamePixels(
                GpuFilters.apply(image, filter.device(device)), byImageJ(image, command)));
  }

  @Tag("system")
  @ParameterizedTest
  @MethodSource("gpufilters.ImageJPixelsTest#images")
  void theCommandsGiveImageJsPixels(ImagePlus image) {
    checkAll(image, "java");
    checkAll(image, TestDevice.KEY);
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16, 32})
  void anInvertedLutSwapsLightAndDark(int bitDepth) {
    ImagePlus image = noise(bitDepth, 40, 30, 2);
    image.getProcessor().invertLut();
    assertThat(image.isInvertedLut()).isTrue();
    checkAll(image, "java");
  }

  @Tag("system")
  @Test
  void everyColourIsRelitAsByImageJ() {
    int[] colours = IntStream.range(0, 1 << 24).map(i -> i * 0x9E3779B1 | 0xff000000).toArray();
    ImagePlus image = new ImagePlus("", new ColorProcessor(4096, 4096, colours));
    ImagePlus expected = byImageJ(image, plane -> roll(plane, 101, true, true));
    for (String device : List.of("java", TestDevice.KEY)) {
      Filter ball = Filter.subtractBackground(101).lightBackground();
      assertSamePixels(GpuFilters.apply(image, ball.device(device)), expected);
    }
  }

  @Test
  void brightnessWorksInAChainLazilyAndForOneColour() {
    ImagePlus image = noise(24, 300, 200, 7);
    Filter median = Filter.median(1).border(Border.WRAP);
    Filter ball = Filter.subtractBackground(12);
    ImagePlus rolled = GpuFilters.apply(image, ball);
    assertSamePixels(
        GpuFilters.apply(image, Filter.chain(median, ball, median)),
        GpuFilters.apply(GpuFilters.apply(GpuFilters.apply(image, median), ball), median));
    assertSamePixels(GpuFilters.apply(image, ball.virtual()), rolled);

    ImageStack green = GpuFilters.apply(image, ball.channels(2)).getStack();
    for (int n = 1; n <= green.size(); n++) {
      for (int colour = 1; colour <= 3; colour++) {
        ImageProcessor expected = (colour == 2 ? rolled : image).getStack().getProcessor(n);
        assertThat(((ColorProcessor) green.getProcessor(n)).getChannel(colour))
            .isEqualTo(((ColorProcessor) expected).getChannel(colour));
      }
    }
  }

  @Test
  void scaledSizesAndDerivativesAreInTheImagesUnit() {
    ImagePlus image = noise(32, 40, 30, 1);
    image.getCalibration().pixelWidth = 0.25;
    image.getCalibration().pixelHeight = 0.25;
    assertSamePixels(
        GpuFilters.apply(image, Filter.subtractBackground(3).scaled()),
        GpuFilters.apply(image, Filter.subtractBackground(12)));
    Map.of(
            Filter.gradientMagnitude(0.5).scaled(), Map.entry(Filter.gradientMagnitude(2), 4),
            Filter.hessian(0.5).scaled(), Map.entry(Filter.hessian(2), 16),
            Filter.laplacianOfGaussian(0.5).scaled(), Map.entry(Filter.laplacianOfGaussian(2), 16),
            Filter.laplacianOfGaussian(0.5).scaled().normalize(),
                Map.entry(Filter.laplacianOfGaussian(2), 4))
        .forEach(
            (scaled, inPixels) ->
                assertSamePixels(
                    GpuFilters.apply(image, scaled),
                    Samples.eachPlane(
                        GpuFilters.apply(image, inPixels.getKey()),
                        plane -> plane.multiply(inPixels.getValue()))));
    image.getCalibration().pixelHeight = 0.5;
    assertRefused(
        () -> GpuFilters.apply(image, Filter.subtractBackground(3).scaled()), "square pixels");
  }

  @Test
  void whatIsNotOfferedIsRefusedWithItsRemedy() {
    assertRefused(
        () -> Filter.parse("background", "rolling=50 sliding"), "paraboloid", "Process >");
    assertRefused(() -> Filter.parse("background", "rolling=0"), "above 0");
    assertRefused(() -> Filter.parse("background", "rolling=2001"), "2,000");
    assertRefused(() -> Filter.parse("background", "border=mirror"), "takes no border");
    assertRefused(() -> Filter.parse("tophat", "radius=3 don't"), "GPU Opening");
    assertRefused(() -> Filter.parse("outliers", "threshold=-1"), "0 or more");
    assertRefused(() -> Filter.parse("log", "sigma=0"), "Every sigma is 0");
    assertRefused(() -> Filter.parse("hessian", "eigenvalue=middle"), "3D", "sigma_z");
    assertRefused(
        () -> GpuFilters.apply(noise(24, 9, 9, 3), Filter.subtractBackground(5).project("max")),
        "brightness",
        "separate");
    assertThat(Filter.parse("background", "white")).isEqualTo(Filter.parse("background", "light"));
  }
}
