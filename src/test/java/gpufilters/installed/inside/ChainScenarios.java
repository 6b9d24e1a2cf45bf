package gpufilters.installed.inside;

import static gpufilters.installed.inside.NoisyDiscs.pixels;
import static org.assertj.core.api.Assertions.assertThat;

import ij.IJ;
import ij.ImagePlus;
import ij.Prefs;
import ij.WindowManager;
import ij.plugin.frame.Recorder;
import java.awt.AWTException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The dialog of GPU Filter Chain. */
public class ChainScenarios extends InDialogs {
  private static final String CHAIN = "GPU Filter Chain...";
  private static final String AS_TEXT = "Edit as text";

  @TempDir private Path folder;

  private static DialogDriver openWith(String remembered) {
    Prefs.set("gpufilters.dialog.chain", remembered);
    return Desktop.open(CHAIN);
  }

  @Test
  void stepsAreAddedEditedMovedAndRemovedAndTheRecordingReplays() {
    ImagePlus image = Desktop.show(NoisyDiscs.plane(16, 80, 60));
    Prefs.set("recorder.mode", "Macro");
    Recorder recorder = new Recorder();
    try {
      DialogDriver dialog = Desktop.open(CHAIN).type("Radius", "3");
      dialog.choose("Maximum").type("Radius", "4").click("Up").click("Up");
      assertThat(dialog.button("Up").isEnabled()).isFalse();
      dialog.select(3).click("Remove").choose("Minimum").select(1).click("Down");
      assertThat(dialog.list().getItems())
          .containsExactly(
              "1. Median   radius=3", "2. Maximum   radius=4", "3. Minimum   radius=2");
      assertThat(dialog.labels()).contains("Step 2: Maximum");
      dialog.pickFile("Save Chain...", folder.resolve("chain.txt")).finish("OK");

      ImagePlus expected = byImageJ(image, "Median...", "radius=3");
      expected = byImageJ(byImageJ(expected, "Maximum...", "radius=4"), "Minimum...", "radius=2");
      ImagePlus first = WindowManager.getCurrentImage();
      assertThat(pixels(first)).isEqualTo(pixels(expected));
      String line = recorder.getText().strip();
      assertThat(line).startsWith("run(\"" + CHAIN).doesNotContain("\n");
      Desktop.macro("selectImage(" + image.getID() + "); " + line);
      assertThat(WindowManager.getCurrentImage()).isNotSameAs(first);
      assertThat(pixels(WindowManager.getCurrentImage())).isEqualTo(pixels(expected));
    } finally {
      recorder.close();
    }
  }

  @Test
  void everyFilterIsAStepWithTheValuesOfItsOwnDialog() {
    ImagePlus image = Desktop.show(NoisyDiscs.hyperstack(16, 48, 40, 1, 3, 1));
    DialogDriver first = Desktop.open(CHAIN);
    List<String> titles = first.offered("Steps").stream().skip(1).toList();
    first.finish("Cancel");
    assertThat(titles).contains("Gaussian Blur", "Convolve", "Unsharp Mask");
    for (String title : titles) {
      WindowManager.setCurrentWindow(image.getWindow());
      openWith("steps=box").click("Remove").choose("Steps", title).finish("OK");
      String asStep = takeResult(image);
      Desktop.open("GPU " + title + "...").finish("OK");
      assertThat(asStep).as(title).isEqualTo(takeResult(image));
    }
  }

  private static String takeResult(ImagePlus input) {
    ImagePlus result = WindowManager.getCurrentImage();
    assertThat(result).isNotSameAs(input);
    String pixels = pixels(result);
    result.close();
    WindowManager.setCurrentWindow(input.getWindow());
    return pixels;
  }

  @Test
  void thePreviewFollowsTheSteps() throws AWTException {
    ImagePlus image = Desktop.show(NoisyDiscs.plane(8, 200, 150));
    ImagePlus median = byImageJ(image, "Median...", "radius=2");
    DialogDriver dialog = openWith("steps=[median radius=2]").tick("Preview", true);
    awaitOnScreen(image, looksOf(median, image));
    dialog.choose("Maximum").type("Radius", "5");
    awaitOnScreen(image, looksOf(byImageJ(median, "Maximum...", "radius=5"), image));
    dialog.select(1).click("Remove");
    awaitOnScreen(image, looksOf(byImageJ(image, "Maximum...", "radius=5"), image));
    assertThat(dialog.click("Remove").message()).contains("no steps", "Add a step");
    awaitOnScreen(image, looksOf(image, image));
    dialog.finish("Cancel");
  }

  @Test
  void theListLosesNothingOfTheText() throws IOException {
    ImagePlus image = Desktop.show(NoisyDiscs.plane(16, 64, 48));
    Path mask = Files.writeString(folder.resolve("a; b.txt"), "1 2\n3 4");
    String steps =
        ("convolve mask_file=[" + mask + "] normalize\n")
            + "median\n"
            + "gaussian sigma_y=3 sigma_z=1 border_value=0\n"
            + "chain steps=[minimum radius=3; maximum radius=3] border=wrap subtract\n";
    String whole = "border=constant border_value=9";
    DialogDriver dialog = openWith("steps=box " + whole).tick(AS_TEXT, true).typeInArea(steps);
    dialog.tick(AS_TEXT, false).select(2);
    assertThat(dialog.chosen("Border")).isEqualTo("constant");
    assertThat(dialog.text("Border value")).isEqualTo("9");
    assertThat(dialog.select(3).text("Border value")).isEqualTo("0");
    assertThat(dialog.select(4).select(1).tick(AS_TEXT, true).area().getText()).isEqualTo(steps);
    dialog.tick(AS_TEXT, false).finish("OK");

    String fromDialog = takeResult(image);
    IJ.run(image, CHAIN, "steps=[" + steps + "] " + whole);
    assertThat(fromDialog).isEqualTo(takeResult(image));
  }

  @Test
  void aMistakeNamesItsStepAndStaysToBeCorrected() {
    Desktop.show(NoisyDiscs.plane(8, 64, 64));
    DialogDriver dialog = Desktop.open(CHAIN).select(2).type("Sigma", "1,5").select(1);
    assertThat(dialog.message()).contains("Step 2", "1,5");
    assertThat(dialog.list().getItem(1)).contains("needs correcting");
    assertThat(dialog.button("OK").isEnabled() || dialog.checkbox(AS_TEXT).isEnabled()).isFalse();
    assertThat(dialog.select(2).text("Sigma")).isEqualTo("1,5");

    dialog.type("Sigma", "1.5").tick(AS_TEXT, true).typeInArea("median\nbox radios=3");
    assertThat(dialog.message()).contains("Step 2", "radius_y").doesNotContain("device");
    assertThat(dialog.checkbox(AS_TEXT).isEnabled()).isFalse();
    dialog.finish("Cancel");
  }

  @Test
  void aSizeThatWasLeftOutStaysInPixelsUntilItIsTyped() {
    ImagePlus image = NoisyDiscs.plane(8, 64, 64);
    image.getCalibration().setUnit("nm");
    image.getCalibration().pixelWidth = 2;
    Desktop.show(image);
    DialogDriver dialog = openWith("steps=median scaled");
    assertThat(dialog.labels()).containsSequence("Radius", "pixels");
    assertThat(dialog.type("Radius", "4").labels()).containsSequence("Radius", "nm");
    dialog.finish("Cancel");
  }

  @Test
  void aSavedChainOpensAgainAndServesAMacro() {
    ImagePlus image = Desktop.show(NoisyDiscs.plane(16, 64, 48));
    Path file = folder.resolve("chain.txt");
    openWith("steps=[minimum radius=3; maximum radius=3] output=32-bit subtract")
        .type("Title", "once")
        .pickFile("Save Chain...", file)
        .finish("OK");
    String expected = takeResult(image);
    assertThat(file)
        .hasContent("steps=[\nminimum radius=3\nmaximum radius=3\n]\noutput=32-bit subtract");

    DialogDriver dialog = openWith("steps=box border=wrap divide").type("Title", "kept");
    dialog.pickFile("Open Chain...", file).finish("OK");
    assertThat(WindowManager.getCurrentImage().getTitle()).isEqualTo("kept");
    assertThat(takeResult(image)).isEqualTo(expected);

    Desktop.macro("run('" + CHAIN + "', File.openAsString('" + file + "'));");
    assertThat(takeResult(image)).isEqualTo(expected);
  }

  @Test
  void opensBareStepsFromAWindowsEditor() throws IOException {
    Desktop.show(NoisyDiscs.plane(8, 64, 48));
    Path file = Files.writeString(folder.resolve("a.txt"), "\uFEFFbox radius=1\r\nmedian\r\n");
    DialogDriver dialog = Desktop.open(CHAIN).tick(AS_TEXT, true).pickFile("Open Chain...", file);
    assertThat(dialog.area().getText()).isEqualTo("box radius=1\nmedian\n");
    dialog.finish("Cancel");
  }

  @ParameterizedTest
  @CsvSource({
    "steps=[median radius=0.3] scaled,does not apply to this image",
    "median; blur,Step 2 of the chain",
    "'',no steps"
  })
  void aFileThatCannotBeUsedChangesNothing(String text, String message) throws IOException {
    Desktop.show(NoisyDiscs.plane(8, 64, 48));
    DialogDriver dialog = openWith("steps=[box radius=7]");
    dialog.pickFile("Open Chain...", Files.writeString(folder.resolve("a.txt"), text));
    DialogDriver refusal = new DialogDriver(Desktop.awaitDialog(dialog.dialog), "");
    assertThat(refusal.message()).contains(message);
    refusal.press("OK");
    Desktop.await("the message to close", () -> !refusal.dialog.isShowing());
    assertThat(dialog.settle().list().getItems()).containsExactly("1. Box   radius=7");
    dialog.finish("Cancel");
  }

  @Test
  void aStepHasHelpForItsOwnFields() {
    Desktop.show(NoisyDiscs.plane(8, 64, 48));
    DialogDriver dialog = Desktop.open(CHAIN).select(2);
    DialogDriver help = dialog.open("Help on This Step");
    assertThat(help.html()).contains("Sigma", "Border").doesNotContain("Radius", "Device");
    Desktop.onEventThread(help.dialog::dispose);
    dialog.finish("Cancel");
  }
}
