package gpufilters.installed.inside;

import static org.assertj.core.api.Assertions.assertThat;

import ij.CompositeImage;
import ij.Executer;
import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.process.ImageProcessor;
import ij.process.LUT;
import java.awt.Color;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a macro's next lines find after our command, against ImageJ's own route to the result. */
public class NextLineScenarios extends InImageJ {
  private static final String BLUR = "run('Gaussian Blur...', 'sigma=4 stack');";
  private static final String MEDIAN = "run('Median...', 'radius=2 stack');";
  private static final String BALL = "run('Subtract Background...', 'rolling=12 stack');";
  private static final String MEDIAN_3D = "run('Median 3D...', 'x=1 y=1 z=1');";
  private static final String EDGES = "run('Convolve...', 'text1=[0 1 0\\n1 -4 1\\n0 1 0] stack');";
  private static final String SMOOTH =
      "run('Convolve...', 'text1=[1 2 1\\n2 4 2\\n1 2 1] normalize stack');";
  private static final String OUR_EDGES = "mask=[0 1 0; 1 -4 1; 0 1 0]";
  private static final String OUR_SMOOTH = "mask=[1 2 1; 2 4 2; 1 2 1] normalize";

  /** In ImageJ's route, CREATE stands for the word that makes the Image Calculator's image new. */
  private record Route(String command, String options, String byImageJ) {
    String ours(boolean inPlace) {
      return "run('GPU " + command + "...', '" + options + (inPlace ? " in_place');" : "');");
    }
  }

  private static final List<Route> ROUTES =
      List.of(
          new Route("Gaussian Blur", "sigma=4", BLUR),
          new Route(
              "Gaussian Blur", "sigma=2 sigma_z=1", "run('Gaussian Blur 3D...', 'x=2 y=2 z=1');"),
          new Route("Median", "radius=2", MEDIAN),
          new Route(
              "Box", "radius=0 shape=disc subtract", minus("run('Mean...', 'radius=0 stack');")),
          new Route("Minimum", "radius=3", "run('Minimum...', 'radius=3 stack');"),
          new Route("Maximum", "radius=3", "run('Maximum...', 'radius=3 stack');"),
          new Route(
              "Unsharp Mask", "sigma=2", "run('Unsharp Mask...', 'radius=2 mask=0.6 stack');"),
          new Route("Median", "radius=1 radius_z=1", MEDIAN_3D),
          new Route("Maximum", "radius=2 radius_z=1", "run('Maximum 3D...', 'x=2 y=2 z=1');"),
          new Route("Subtract Background", "rolling=12", BALL),
          new Route(
              "Subtract Background",
              "rolling=5 light create",
              "run('Subtract Background...', 'rolling=5 light create stack');"),
          new Route("Top Hat", "radius=5", "run('Top Hat...', 'radius=5 stack');"),
          new Route("Variance", "radius=0", "run('Variance...', 'radius=0 stack');"),
          new Route(
              "Remove Outliers",
              "threshold=9",
              "run('Remove Outliers...', 'radius=2 threshold=9 which=Bright stack');"),
          new Route("Find Edges", "", "run('Find Edges', 'stack');"),
          new Route("Filter Chain", "steps=[background rolling=12; median]", BALL + MEDIAN),
          new Route(
              "Filter Chain",
              "steps=[tophat radius=5; median]",
              "run('Top Hat...', 'radius=5 stack');" + MEDIAN),
          new Route("Convolve", OUR_EDGES, EDGES),
          new Route("Convolve", OUR_SMOOTH, SMOOTH),
          new Route("Convolve", OUR_EDGES + " output=32-bit", "run('32-bit');" + EDGES),
          new Route("Gaussian Blur", "sigma=4 output=32-bit", "run('32-bit');" + BLUR),
          new Route("Gaussian Blur", "sigma=4 subtract", minus(BLUR)),
          new Route("Median", "radius=2 subtract output=32-bit", "run('32-bit');" + minus(MEDIAN)),
          new Route("Filter Chain", "steps=[median; gaussian sigma=4]", MEDIAN + BLUR),
          new Route(
              "Filter Chain",
              "steps=[median\\nchain steps=[median; gaussian sigma=4] subtract]",
              MEDIAN + minus(MEDIAN + BLUR)),
          new Route(
              "Filter Chain", "steps=[median; gaussian sigma=4] subtract", minus(MEDIAN + BLUR)),
          new Route(
              "Filter Chain", "steps=[median; gaussian sigma=4 subtract]", MEDIAN + minus(BLUR)),
          new Route(
              "Filter Chain", "steps=[gaussian sigma=4 subtract; median]", minus(BLUR) + MEDIAN),
          new Route("Filter Chain", "steps=[convolve " + OUR_SMOOTH + "; median]", SMOOTH + MEDIAN),
          new Route(
              "Filter Chain",
              "steps=[median subtract; convolve " + OUR_SMOOTH + "; gaussian sigma=4]",
              minus(MEDIAN) + SMOOTH + BLUR));

  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({"16,1", "32,1", "8,1", "16,2", "32,2"})
  void aConversionGivesImageJsPixelsAfterAProjectionOrADivision(int bitDepth, int channels) {
    String open = open(sample(bitDepth, channels, 4, 0), 3);
    Map<String, String> routes = new HashMap<>();
    Map.of(
            "max",
            "Max Intensity",
            "min",
            "Min Intensity",
            "mean",
            "Average Intensity",
            "sum",
            "Sum Slices")
        .forEach(
            (ours, theirs) ->
                routes.put(
                    "project=" + ours,
                    MEDIAN + "run('Z Project...', 'projection=[" + theirs + "]');"));
    if (channels == 1) {
      routes.put("divide", minus(MEDIAN).replace("Subtract CREATE", "Divide create 32-bit"));
      routes.put("virtual subtract", minus(MEDIAN).replace("CREATE", "create"));
    }
    String convert = "if (is('Virtual Stack')) run('Duplicate...', 'duplicate'); run('8-bit');";
    routes.forEach(
        (options, byImageJ) ->
            assertThat(
                    NoisyDiscs.pixels(
                        finish(open + "run('GPU Median...', '" + options + "');" + convert)))
                .as(options)
                .isEqualTo(NoisyDiscs.pixels(finish(open + byImageJ + convert))));
  }

  private static String minus(String filter) {
    return "a = getImageID; run('Duplicate...', 'duplicate'); b = getImageID;"
        + filter
        + "imageCalculator('Subtract CREATE stack', a, b); c = getImageID;"
        + "if (c == b) c = a; selectImage(c);";
  }

  @ParameterizedTest
  @CsvSource({
    "16,1,1,1",
    "32,1,1,1",
    "16,1,4,3",
    "32,1,4,3",
    "8,1,4,3",
    "16,3,1,2",
    "16,2,4,6",
    "32,2,4,6"
  })
  void aConversionGivesImageJsPixels(int bitDepth, int channels, int slices, int shown) {
    String open = open(sample(bitDepth, channels, slices, 0), shown);
    List<String> different = new ArrayList<>();
    for (Route route : ROUTES) {
      boolean isInexact = bitDepth == 32 && route.command.matches("Box|Variance");
      // ImageJ's conversion loses the ranges of such a composite, and ours keeps them.
      boolean losesRanges = channels > 1 && slices == 1 && route.options.contains("32-bit");
      if (isInexact || losesRanges || (slices == 1 && route.options.contains("_z"))) {
        continue;
      }
      compare(open, route, false, different);
      if (!route.options.contains("32-bit")) {
        compare(open, route, true, different);
      }
    }
    assertThat(different).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"makeOval(5, 5, 30, 30);", "makeLine(1, 1, 20, 9);"})
  void aSelectionKeepsConvolveFromSettingARange(String selection) {
    List<String> different = new ArrayList<>();
    Route edges = new Route("Convolve", OUR_EDGES, EDGES);
    compare(open(sample(32, 1, 1, 0), 1) + selection, edges, false, different);
    assertThat(different).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"makeOval(5, 5, 30, 30);", "run('Invert LUT');"})
  void theBallAndTheTopHatHeedASelectionAndALutAsImageJsDo(String setting) {
    List<String> different = new ArrayList<>();
    String open = open(sample(16, 1, 1, 0), 1) + setting;
    ROUTES.stream()
        .filter(route -> route.command.matches("Subtract.*|Top Hat|Remove.*|Variance"))
        .forEach(route -> compare(open, route, true, different));
    assertThat(different).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void aDifferenceOfGaussiansIsScaledAsByTheCalculator(int slices) {
    String both =
        "run('32-bit'); a = getImageID; run('Duplicate...', 'duplicate'); b = getImageID;" + BLUR;
    Route dog =
        new Route(
            "Difference of Gaussians",
            "sigma=1 sigma2=4",
            both
                + "selectImage(a); run('Gaussian Blur...', 'sigma=1 stack');"
                + "imageCalculator('Subtract CREATE stack', a, b);");
    List<String> different = new ArrayList<>();
    compare(open(sample(16, 1, slices, 0), slices), dog, false, different);
    assertThat(different).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aChannelThatImageJLeavesBlackIsScaledAsIfAlone(boolean inPlace) {
    String open = open(sample(16, 2, 3, 20_000), 1);
    Route route = new Route("Gaussian Blur", "sigma=4 subtract", minus(BLUR));
    String second = "run('Duplicate...', 'duplicate channels=2');";
    String theirs = route.byImageJ.replace("CREATE", "create");

    assertThat(finish(open + theirs + "run('8-bit');" + second).getRawStatistics().max).isZero();
    assertThat(NoisyDiscs.pixels(finish(open + route.ours(inPlace) + "run('8-bit');" + second)))
        .isEqualTo(
            NoisyDiscs.pixels(finish(open + second + "run('Grays');" + theirs + "run('8-bit');")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"in_place", "in_place slice", "output=32-bit"})
  void aCompositeKeepsItsColoursAndRanges(String options) {
    CompositeImage image = (CompositeImage) sample(16, 3, 1, 0);
    LUT magenta = LUT.createLutFromColor(Color.MAGENTA);
    magenta.min = 100;
    magenta.max = 900;
    image.setChannelLut(magenta, 3);
    IJ.run(Desktop.show(image), "GPU Median...", options);

    LUT after = WindowManager.getCurrentImage().getLuts()[2];
    assertThat(after.getBytes()).isEqualTo(magenta.getBytes());
    assertThat(new double[] {after.min, after.max}).containsExactly(100, 900);
  }

  @Test
  void undoBringsBackInfoAndRangeWithThePixels() {
    ImagePlus image = Desktop.show(sample(16, 1, 1, 2000));
    image.setProperty("Info", "objective = 63x");
    String before = state(image);
    IJ.run(image, "GPU Gaussian Blur...", "sigma=4 subtract in_place");
    String after = state(image);
    assertThat(after).contains("GPU Gaussian Blur");

    // As a click does. After IJ.run's Undo there is no redo.
    new Executer("Undo").run();
    assertThat(state(image)).isEqualTo(before);
    new Executer("Undo").run();
    assertThat(state(image)).isEqualTo(after);
    IJ.run(image, "Invert", "");
    IJ.run(image, "Undo", "");
    assertThat(state(image)).as("the Undo of a later command").isEqualTo(after);
  }

  @Test
  void undoInAMacroDoesTheSame() {
    String steps =
        "run('GPU Median...', 'in_place slice'); run('Undo'); return getMetadata('Info') + getTitle;";
    assertThat(
            Desktop.macro(open(sample(16, 2, 3, 0), 4) + "setMetadata('Info', 'mine ');" + steps))
        .isEqualTo("mine sample.tif");
  }

  @Test
  void undoSaysWhatItCannotBringBack() {
    ImagePlus image = Desktop.show(sample(16, 3, 1, 0));
    IJ.run(image, "GPU Median...", "in_place");
    String after = state(image);
    IJ.log("\\Clear");
    IJ.run(image, "Undo", "");

    assertThat(IJ.getLog()).contains("3 planes", "Undo cannot bring back");
    assertThat(state(image)).isEqualTo(after);
  }

  private static String state(ImagePlus image) {
    return NoisyDiscs.pixels(image)
        + image.getDisplayRangeMin()
        + " "
        + image.getDisplayRangeMax()
        + image.getInfoProperty();
  }

  /** Whole numbers, on which every engine is exact, with a range that differs in each plane. */
  private static ImagePlus sample(int bitDepth, int channels, int slices, int offset) {
    ImagePlus image = NoisyDiscs.hyperstack(bitDepth, 64, 48, channels, slices, 1);
    for (int n = 1; n <= image.getStackSize(); n++) {
      ImageProcessor plane = image.getStack().getProcessor(n);
      for (int i = 0; i < plane.getPixelCount(); i++) {
        plane.setf(i, offset + Math.round(plane.getf(i) * (1 - 0.1f * n)));
      }
    }
    for (int c = channels; c >= 1; c--) {
      image.setC(c);
      image.setDisplayRange(offset + 3 * c, offset + (bitDepth == 8 ? 200 : 3000) + c);
    }
    return image;
  }

  /** In batch mode, since a stack's window moves ImageJ's own result between planes at times. */
  private String open(ImagePlus image, int shown) {
    Path file = folder.resolve("sample.tif");
    IJ.saveAsTiff(image, file.toString());
    return "setBatchMode(true); open('" + file + "'); setSlice(" + shown + ");";
  }

  private void compare(String open, Route route, boolean inPlace, List<String> different) {
    String next = "setMetadata('Info', 'plane ' + getSliceNumber); run('8-bit');";
    ImagePlus theirs =
        finish(open + route.byImageJ.replace("CREATE", inPlace ? "" : "create") + next);
    ImagePlus ours = finish(open + route.ours(inPlace) + next);
    if (!NoisyDiscs.pixels(ours).equals(NoisyDiscs.pixels(theirs))) {
      different.add("pixels after " + route.ours(inPlace));
    }
    // ImageJ's 3D rank filters put a composite together anew, at its first channel.
    boolean isRebuilt = theirs.isComposite() && route.byImageJ.matches(".*(Median|Maximum) 3D.*");
    if (!isRebuilt && !ours.getInfoProperty().equals(theirs.getInfoProperty())) {
      different.add(
          ours.getInfoProperty()
              + " for "
              + theirs.getInfoProperty()
              + " after "
              + route.ours(inPlace));
    }
  }

  private ImagePlus finish(String macro) {
    Path file = folder.resolve("result.tif");
    assertThat(Desktop.macro(macro + "saveAs('Tiff', '" + file + "'); close('*'); return 'done';"))
        .isEqualTo("done");
    assertThat(WindowManager.getImageCount()).isZero();
    return IJ.openImage(file.toString());
  }
}
