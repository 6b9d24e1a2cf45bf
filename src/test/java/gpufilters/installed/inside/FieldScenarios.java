package gpufilters.installed.inside;

import static gpufilters.installed.inside.NoisyDiscs.pixels;
import static org.assertj.core.api.Assertions.assertThat;

import ij.IJ;
import ij.ImagePlus;
import ij.Prefs;
import ij.WindowManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the filters' dialogs show: their fields, units, values and Help. */
public class FieldScenarios extends InDialogs {
  @Test
  void showsOnlyTheFieldsThatTheImageCallsFor() {
    Desktop.show(NoisyDiscs.plane(8, 64, 64));
    DialogDriver plane = Desktop.open("GPU Median...");
    assertThat(plane.labels())
        .containsExactly(
            "Radius", "pixels", "Shape", "Subtract from input", "More options", "Preview");
    assertThat(plane.tick("More options", true).labels())
        .contains("Border", "In place")
        .doesNotContain("Radius z", "Current plane only", "Border value");
    assertThat(plane.choose("java").message()).startsWith("Device: Java");
    plane.finish("Cancel");

    ImagePlus stack = NoisyDiscs.hyperstack(8, 64, 64, 1, 4, 1);
    stack.getCalibration().setUnit("nm");
    stack.getCalibration().pixelWidth = 50;
    Desktop.show(stack);
    DialogDriver volume = Desktop.open("GPU Gaussian Blur...");
    assertThat(volume.labels()).startsWith("Sigma", "pixels", "Sigma z", "slices");
    assertThat(volume.tick("Scaled units", true).labels())
        .startsWith("Sigma", "nm", "Sigma z", "nm");
    volume.finish("Cancel");
  }

  @Test
  void aFilterThatRemovesTheBackgroundItselfShowsNothingThatMisleads() {
    Desktop.show(NoisyDiscs.plane(8, 64, 64));
    DialogDriver hat = Desktop.open("GPU Top Hat...");
    assertThat(hat.labels()).contains("Light background").doesNotContain("Subtract from input");
    hat.finish("Cancel");
    DialogDriver grey = Desktop.open("GPU Subtract Background...").tick("More options", true);
    assertThat(grey.labels()).contains("Output").doesNotContain("Border", "Separate colors");
    grey.finish("Cancel");

    Desktop.show(NoisyDiscs.plane(24, 64, 64));
    DialogDriver colour = Desktop.open("GPU Subtract Background...");
    assertThat(colour.labels()).contains("Separate colors");
    colour.finish("Cancel");
  }

  @Test
  void aTimeLapseHasItsRadiusInFrames() {
    ImagePlus movie = NoisyDiscs.hyperstack(16, 64, 48, 1, 1, 6);
    movie.getCalibration().setUnit("nm");
    movie.getCalibration().pixelWidth = 50;
    movie.getCalibration().setTimeUnit("min");
    Desktop.show(movie);
    DialogDriver dialog = Desktop.open("GPU Median...");
    assertThat(dialog.tick("Scaled units", true).labels())
        .startsWith("Radius", "nm", "Radius in time", "min");
    assertThat(dialog.tick("Scaled units", false).labels())
        .startsWith("Radius", "pixels", "Radius in time", "frames");
    dialog.type("Radius", "0").type("Radius in time", "2");
    dialog.tick("Subtract from input", true).finish("OK");
    assertThat(lastOptions()).contains("radius=0 radius_z=2 subtract");
  }

  @Test
  void alongTurnsSlicesIntoFrames() {
    Desktop.show(NoisyDiscs.hyperstack(16, 64, 48, 1, 3, 4));
    DialogDriver dialog = Desktop.open("GPU Median...").type("Radius z", "1");
    assertThat(dialog.chosen("Along")).isEqualTo("z");
    assertThat(dialog.choose("Along", "t").labels())
        .containsSequence("Radius in time", "frames")
        .doesNotContain("Radius z");
    dialog.finish("OK");
    assertThat(lastOptions()).contains("radius_z=1 along=t");
  }

  @Test
  void theBorderShowsTheValueInForceUntilOneIsChosen() {
    Desktop.show(NoisyDiscs.hyperstack(16, 64, 48, 1, 4, 1));
    DialogDriver dialog = Desktop.open("GPU Median...").tick("More options", true);
    assertThat(dialog.chosen("Border")).isEqualTo("nearest");
    assertThat(dialog.type("Radius z", "1").chosen("Border")).isEqualTo("ignore");
    dialog.finish("OK");
    assertThat(lastOptions()).contains("radius_z=1").doesNotContain("border");

    dialog = Desktop.open("GPU Median...").tick("More options", true);
    dialog.choose("Border", "constant").type("Border value", "7").choose("Border", "nearest");
    assertThat(dialog.type("Radius z", "0").type("Radius z", "2").chosen("Border"))
        .isEqualTo("nearest");
    dialog.finish("OK");
    assertThat(lastOptions()).contains("radius_z=2 border=nearest").doesNotContain("border_value");

    dialog = Desktop.open("GPU Gaussian Blur...").tick("More options", true);
    assertThat(dialog.offered("Border")).contains("mirror").doesNotContain("ignore");
    dialog.finish("Cancel");
  }

  @Test
  void theDeviceShowsTheSavedOneAndIsNotRecorded() {
    Desktop.show(NoisyDiscs.plane(8, 64, 64));
    IJ.run("GPU Filters Options...", "device=java");
    try {
      DialogDriver dialog = Desktop.open("GPU Median...").tick("More options", true);
      assertThat(dialog.chosen("Device")).isEqualTo("java");
      dialog.finish("OK");
      assertThat(lastOptions()).doesNotContain("device=");
      Desktop.open("GPU Median...").tick("More options", true).choose("auto").finish("OK");
      assertThat(lastOptions()).contains("device=auto");
    } finally {
      IJ.run("GPU Filters Options...", "device=auto");
    }
  }

  @Test
  void browseFillsInTheFolderAndAFullOneIsRefusedAtOnce(@TempDir Path folder) throws IOException {
    ImagePlus stack = Desktop.show(NoisyDiscs.hyperstack(16, 64, 48, 1, 3, 1));
    Path empty = Files.createDirectory(folder.resolve("day [2]"));
    DialogDriver dialog = Desktop.open("GPU Median...").tick("More options", true);
    assertThat(dialog.pickFolder("Browse...", folder).message()).contains("new or empty folder");
    assertThat(dialog.button("OK").isEnabled()).isFalse();
    dialog.pickFolder("Browse...", empty).finish("OK");

    assertThat(empty.resolve("plane-0003.tif")).exists();
    assertThat(pixels(WindowManager.getCurrentImage()))
        .isEqualTo(pixels(byImageJ(stack, "Median...", "radius=2")));
  }

  @Test
  void rememberedValuesThatNoLongerFitDisableOk() {
    Prefs.set("gpufilters.dialog.median", "radius=0.5 shape=square scaled");
    Desktop.show(NoisyDiscs.plane(8, 64, 64));
    DialogDriver dialog = Desktop.open("GPU Median...");
    assertThat(dialog.message()).contains("whole radii");
    assertThat(dialog.button("OK").isEnabled()).isFalse();
    dialog.finish("Cancel");
  }

  @ParameterizedTest
  @CsvSource({"GPU Median...,1,1,1", "GPU Median...,1,1,3", "GPU Gaussian Blur...,2,3,2"})
  void helpExplainsTheFieldsThatExistAndNoOthers(String label, int c, int z, int t) {
    Desktop.show(NoisyDiscs.hyperstack(8, 64, 64, c, z, t));
    DialogDriver dialog = Desktop.open(label).tick("More options", true).choose("constant");
    List<String> fields = new ArrayList<>(dialog.labels());
    fields.removeIf(text -> text.matches("More options|pixels.*|slices|frames"));
    DialogDriver help = dialog.open("Help");
    String html = help.html().replaceAll("\\s+", " ");
    help.dialog.dispose();
    dialog.finish("Cancel");

    assertThat(Pattern.compile("<b>(.*?)</b>").matcher(html).results().map(found -> found.group(1)))
        .containsExactlyInAnyOrderElementsOf(fields);
    assertThat(html).contains("<tt>border_value</tt>", "uneven background", "opposite edge");
  }
}
