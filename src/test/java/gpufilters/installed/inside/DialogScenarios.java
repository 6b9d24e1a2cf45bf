package gpufilters.installed.inside;

import static gpufilters.installed.inside.NoisyDiscs.pixels;
import static org.assertj.core.api.Assertions.assertThat;

import ij.IJ;
import ij.ImagePlus;
import ij.Prefs;
import ij.WindowManager;
import ij.gui.OvalRoi;
import ij.gui.Overlay;
import ij.process.FloatProcessor;
import java.awt.AWTException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the filters' dialogs do: preview, run, remember and ask. */
public class DialogScenarios extends InDialogs {
  @Test
  void projectsSomeChannelsWithAPreview() {
    ImagePlus image = Desktop.show(NoisyDiscs.hyperstack(16, 64, 64, 2, 4, 3));
    image.setPosition(2, 3, 3);
    DialogDriver dialog =
        Desktop.open("GPU Median...")
            .tick("More options", true)
            .type("Channels", "2")
            .choose("mean");
    dialog.tick("Preview", true);
    Desktop.await("the preview", () -> image.getOverlay() != null);
    assertThat(dialog.tick("Virtual stack", true).message()).contains("cannot go with project");
    dialog.tick("Virtual stack", false).finish("OK");
    ImagePlus result = WindowManager.getCurrentImage();
    assertThat(result.getDimensions()).containsExactly(64, 64, 2, 1, 3);
    assertThat(result.getInfoProperty()).contains("channels=2 project=mean");
  }

  @ParameterizedTest
  @CsvSource({
    "GPU Minimum...,radius=2",
    "GPU Maximum...,radius=2",
    "GPU Percentile...,radius=2 percentile=50",
    "GPU Difference of Gaussians...,sigma=1 sigma2=2",
    "GPU Unsharp Mask...,sigma=1 weight=0.6",
    "GPU Filter Chain...,steps=[median radius=1; gaussian sigma=10 subtract]"
  })
  void runsWithItsFirstValues(String label, String options) {
    ImagePlus image = Desktop.show(NoisyDiscs.plane(16, 64, 64));
    Desktop.open(label).finish("OK");
    ImagePlus result = WindowManager.getCurrentImage();
    IJ.run(image, label, options);

    assertThat(result).isNotSameAs(image);
    assertThat(pixels(result)).isEqualTo(pixels(WindowManager.getCurrentImage()));
  }

  @ParameterizedTest
  @CsvSource({"8,1", "16,1", "32,1", "24,1", "16,3"})
  void previewFollowsTypingAndCancelLeavesTheImage(int bitDepth, int channels) throws AWTException {
    ImagePlus image = Desktop.show(NoisyDiscs.hyperstack(bitDepth, 200, 150, channels, 1, 1));
    String before = pixels(image);
    Overlay overlay = new Overlay();
    image.setOverlay(overlay);
    int[] unfiltered = looksOf(image, image);

    DialogDriver dialog = Desktop.open("GPU Median...").tick("Preview", true);
    awaitOnScreen(image, looksOf(byImageJ(image, "Median...", "radius=2"), image));
    dialog.type("Radius", "60").type("Radius", "6");
    awaitOnScreen(image, looksOf(byImageJ(image, "Median...", "radius=6"), image));
    assertThat(pixels(image)).isEqualTo(before);
    dialog.type("Radius", "90").finish("Cancel");

    awaitOnScreen(image, unfiltered);
    assertThat(pixels(image)).isEqualTo(before);
    assertThat(image.getOverlay()).isSameAs(overlay);
    assertThat(image.isLocked() || image.changes).isFalse();
    assertThat(WindowManager.getImageCount()).isOne();
  }

  @Test
  void namesABadValueAndDisablesOk() {
    Desktop.show(NoisyDiscs.plane(8, 64, 64));
    DialogDriver dialog = Desktop.open("GPU Gaussian Blur...");
    assertThat(dialog.type("Sigma", "1,5").message()).contains("1,5", "point");
    assertThat(dialog.button("OK").isEnabled()).isFalse();
    assertThat(dialog.type("Sigma", "").message()).contains("Sigma is empty");
    assertThat(dialog.type("Sigma", "1.5").button("OK").isEnabled()).isTrue();
    dialog.finish("Cancel");
  }

  @Test
  void remembersValuesForTheDialogButNotForMacros() {
    ImagePlus image = Desktop.show(NoisyDiscs.plane(8, 64, 64));
    Desktop.open("GPU Median...").type("Radius", "5").finish("OK");
    DialogDriver again = Desktop.open("GPU Median...");
    assertThat(again.text("Radius")).isEqualTo("5");
    again.finish("Cancel");

    Desktop.macro("selectImage(" + image.getID() + "); run('GPU Median...');");
    assertThat(pixels(WindowManager.getCurrentImage()))
        .isEqualTo(pixels(byImageJ(image, "Median...", "radius=2")));
  }

  @Test
  void changesASelectionInPlaceAndUndoes() {
    ImagePlus image = Desktop.show(NoisyDiscs.plane(16, 80, 60));
    String before = pixels(image);
    image.setRoi(new OvalRoi(10, 5, 50, 40));
    String expected = pixels(byImageJ(image, "Median...", "radius=3"));

    Desktop.open("GPU Median...")
        .type("Radius", "3")
        .tick("More options", true)
        .tick("In place", true)
        .finish("OK");
    assertThat(pixels(image)).isEqualTo(expected);
    assertThat(WindowManager.getImageCount()).isOne();
    IJ.run("Undo");
    assertThat(pixels(image)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"0,Yes,radius=2", "0,No,radius=2 slice", "0,Cancel,", "1,OK,radius_z=1", "1,Cancel,"})
  void asksBeforeChangingAStackInPlace(int radiusZ, String answer, String sameAs) {
    ImagePlus expected = NoisyDiscs.hyperstack(16, 40, 30, 1, 1, 5);
    if (sameAs != null) {
      IJ.run(expected, "GPU Median...", sameAs + " in_place");
    }
    Prefs.set("gpufilters.dialog.median", "in_place radius_z=" + radiusZ);
    ImagePlus movie = Desktop.show(NoisyDiscs.hyperstack(16, 40, 30, 1, 1, 5));

    DialogDriver dialog = Desktop.open("GPU Median...");
    dialog.press("OK");
    DialogDriver question = new DialogDriver(Desktop.awaitDialog(dialog.dialog), "GPU Median...");
    assertThat(question.message()).contains("Process all 5 images?", "no Undo");
    question.finish(answer);

    assertThat(pixels(movie)).isEqualTo(pixels(expected));
    assertThat(movie.isLocked()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aPreviewOfASubtractionLooksLikeItsResult(int channels) throws AWTException {
    ImagePlus image = NoisyDiscs.hyperstack(16, 200, 150, channels, 1, 1);
    for (int c = channels; c >= 1; c--) {
      image.setC(c);
      image.getProcessor().add(9000);
      image.setDisplayRange(9000, 13_000);
    }
    IJ.run(Desktop.show(image), "GPU Gaussian Blur...", "sigma=20 subtract");
    ImagePlus result = WindowManager.getCurrentImage();
    int[] expected = looksOf(result, result);
    result.close();
    assertThat(Arrays.stream(expected).distinct().count()).isGreaterThan(100);

    Prefs.set("gpufilters.dialog.gaussian", "sigma=20 subtract");
    DialogDriver dialog = Desktop.open("GPU Gaussian Blur...").tick("Preview", true);
    awaitOnScreen(image, expected);
    dialog.finish("Cancel");
  }

  @Test
  void convolveTakesAPresetAFileOrAnImage(@TempDir Path folder) throws IOException {
    ImagePlus mask =
        Desktop.show(
            new ImagePlus(
                "my [mask]", new FloatProcessor(3, 3, new float[] {0, 1, 0, 3, 2, 0, 0, 0, 1})));
    ImagePlus image = Desktop.show(NoisyDiscs.plane(8, 64, 64));
    Path kernel =
        Files.writeString(folder.resolve("kernel.txt"), "1\t0\t2\r\n0\t3\t0\r\n4\t0\t5\r\n");

    DialogDriver dialog = Desktop.open("GPU Convolve...").choose("Laplacian");
    dialog.pickFile("Save...", folder.resolve("saved.txt"));
    assertThat(folder.resolve("saved.txt")).hasContent("0 1 0\n1 -4 1\n0 1 0");
    dialog.pickFile("Save...", folder.resolve("kernel"));
    assertThat(folder.resolve("kernel")).as("the name that the system asked about").exists();
    dialog.pickFile("Open...", kernel);
    assertThat(dialog.area().getText()).isEqualTo("1 0 2\n0 3 0\n4 0 5\n");
    dialog.choose(mask.getTitle()).finish("OK");

    assertThat(pixels(WindowManager.getCurrentImage()))
        .isEqualTo(pixels(byImageJ(image, "Convolve...", "text1=[0 1 0\n3 2 0\n0 0 1] normalize")));
  }
}
