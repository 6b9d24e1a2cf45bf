package gpufilters.installed.inside;

import static gpufilters.installed.inside.NoisyDiscs.pixels;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ij.IJ;
import ij.ImagePlus;
import ij.Macro;
import ij.Prefs;
import ij.WindowManager;
import ij.gui.ProgressBar;
import ij.plugin.frame.Recorder;
import java.awt.Component;
import java.awt.Frame;
import java.awt.Toolkit;
import java.awt.datatransfer.DataFlavor;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands among the rest of ImageJ: macros, the Recorder, batches, Esc and reports. */
public class CommandScenarios extends InImageJ {
  @ParameterizedTest
  @CsvSource({"Macro,de,run(", "Macro,ar,run(", "JavaScript,tr,'IJ.run(imp, '"})
  void recordsOneLineThatReplays(String mode, String language, String call) {
    ImagePlus image = Desktop.show(NoisyDiscs.plane(16, 80, 60));
    String title = "a \"b\" [c \\ \u00b5m \u7ec6\u80de";
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(language));
    Prefs.set("recorder.mode", mode);
    Prefs.set("gpufilters.dialog.chain", null);
    Recorder recorder = new Recorder();
    try {
      Desktop.open("GPU Box...").finish("Cancel");
      Desktop.open("GPU Filter Chain...")
          .tick("Edit as text", true)
          .typeInArea(
              "gaussian sigma=1.25;\ngaussian sigma=4 subtract;\nconvolve mask=[0.5 1\n2 -1]")
          .tick("More options", true)
          .type("Title", title)
          .tick("Subtract from input (whole chain)", true)
          .finish("OK");
      ImagePlus first = WindowManager.getCurrentImage();
      String line = recorder.getText().strip();
      assertThat(line).startsWith(call + "\"GPU Filter Chain...\", ").doesNotContain("\n");

      if (call.equals("run(")) {
        Desktop.macro("selectImage(" + image.getID() + "); " + line);
      } else {
        runScript(line, image);
      }
      ImagePlus second = WindowManager.getCurrentImage();
      assertThat(second).isNotSameAs(first);
      assertThat(second.getTitle()).startsWith(title);
      assertThat(pixels(second)).isEqualTo(pixels(first));
      assertThat(recorder.getText().strip()).isEqualTo(line);
    } finally {
      recorder.close();
      Locale.setDefault(usual);
    }
  }

  private static void runScript(String line, ImagePlus image) {
    ScriptEngine groovy = new ScriptEngineManager().getEngineByName("groovy");
    groovy.put("imp", image);
    try {
      groovy.eval("import ij.IJ; " + line);
    } catch (ScriptException e) {
      throw new AssertionError(line, e);
    }
  }

  @ParameterizedTest
  @CsvSource({"true,1", "false,1", "true,3", "false,3"})
  void theResultBecomesTheActiveImage(boolean batchMode, int slices) {
    Desktop.show(NoisyDiscs.hyperstack(8, 64, 64, 1, slices, 1));
    String titles =
        Desktop.macro(
            "setBatchMode("
                + batchMode
                + "); run('GPU Box...', 'title=one'); first = getTitle; run('GPU Box...', 'title=two'); return first + getTitle;");

    assertThat(titles).isEqualTo("onetwo");
  }

  @Test
  void batchModeOpensNoWindow() {
    List<Frame> before = frames();
    String count =
        Desktop.macro(
            "setBatchMode(true); newImage('a', '8-bit ramp', 64, 64, 3); run('GPU Median...'); n = nImages; close(); close(); return '' + n;");

    assertThat(count).isEqualTo("2");
    assertThat(frames()).isEqualTo(before);
  }

  @Test
  void processBatchMacroSavesTheResults(@TempDir Path input, @TempDir Path output) {
    ImagePlus image = NoisyDiscs.plane(16, 64, 48);
    IJ.saveAsTiff(image, input.resolve("a.tif").toString());
    IJ.saveAsTiff(image, input.resolve("b.tif").toString());
    Prefs.set("batch.input", input + "/");
    Prefs.set("batch.output", output + "/");
    List<Frame> before = frames();

    Desktop.click("Process", "Batch", "Macro... ")
        .typeInArea("run('GPU Median...', 'radius=3');")
        .finish("Process");

    String expected = pixels(byImageJ(image, "Median...", "radius=3"));
    assertThat(pixels(IJ.openImage(output.resolve("a.tif").toString()))).isEqualTo(expected);
    assertThat(pixels(IJ.openImage(output.resolve("b.tif").toString()))).isEqualTo(expected);
    assertThat(frames()).isEqualTo(before);
  }

  @Test
  void anErrorStopsTheMacroAndUnlocksTheImage() {
    ImagePlus image = Desktop.show(NoisyDiscs.plane(8, 64, 64));
    new Thread(() -> IJ.runMacro("run('GPU Median...', 'raduis=2'); rename('went on');"), "Macro$")
        .start();
    DialogDriver error = new DialogDriver(Desktop.awaitDialog(null), "Macro$");
    assertThat(error.message()).contains("raduis", "radius_z");
    error.finish("OK");

    assertThat(image.getTitle()).isEqualTo("sample");
    assertThat(image.isLocked()).isFalse();
  }

  @Test
  void refusesALockedImage() {
    ImagePlus image = Desktop.show(NoisyDiscs.plane(8, 64, 64));
    image.lock();
    DialogDriver error = Desktop.open("GPU Median...");
    assertThat(error.message()).contains("locked", "Reset");
    error.finish("OK");

    assertThat(image.isLocked()).isTrue();
    image.unlock();
  }

  @ParameterizedTest
  @CsvSource({"java,''", "opencl,in_place"})
  void theProgressBarMovesAndEscStops(String device, String inPlace)
      throws ReflectiveOperationException {
    ImagePlus image = Desktop.show(NoisyDiscs.hyperstack(16, 512, 512, 1, 40, 1));
    String before = pixels(image);
    String mask = ("1 2 3 ".repeat(11) + ";").repeat(33);
    Field bar = IJ.class.getDeclaredField("progressBar");
    bar.setAccessible(true);
    Object usual = bar.get(null);
    bar.set(null, escapingMidway());
    try {
      String options = "mask=[" + mask + "] device=" + device + " " + inPlace;
      assertThatThrownBy(() -> IJ.run("GPU Convolve...", options)).hasMessage(Macro.MACRO_CANCELED);
    } finally {
      bar.set(null, usual);
    }

    assertThat(WindowManager.getImageTitles()).containsExactly("sample");
    assertThat(pixels(image)).isEqualTo(before);
    assertThat(image.isLocked()).isFalse();
    assertThat(
            Desktop.macro(
                "run('GPU Box...', 'slice title=next device=" + device + "'); return getTitle;"))
        .isEqualTo("next");
  }

  /** The job itself presses the key, so it cannot end first on however fast a machine. */
  private static ProgressBar escapingMidway() {
    return new ProgressBar(10, 10) {
      @Override
      public void show(double progress, boolean inBatchMode) {
        if (progress > 0 && progress < 1) {
          IJ.setKeyDown(KeyEvent.VK_ESCAPE);
        }
      }
    };
  }

  @Test
  void devicesGivesTextForABugReport() throws Exception {
    DialogDriver dialog = Desktop.open("GPU Devices...");
    String text = dialog.area().getText();
    // Where the dialog breaks its lines depends on the length of the device's name.
    assertThat(text.replace('\n', ' '))
        .contains("GPU Filters ", "ImageJ " + IJ.getVersion(), "Portable Computing Language")
        .doesNotContain("loader");
    dialog.press("Copy to Clipboard");
    dialog.settle().finish("OK");

    assertThat(
            (String)
                Toolkit.getDefaultToolkit().getSystemClipboard().getData(DataFlavor.stringFlavor))
        .isEqualToIgnoringWhitespace(text);
  }

  /** DriversIT runs the sweep to its end. */
  @Test
  void devicesOffersTheSweepWhichEscStops() throws ReflectiveOperationException {
    DialogDriver dialog = Desktop.open("GPU Devices...");
    Field bar = IJ.class.getDeclaredField("progressBar");
    bar.setAccessible(true);
    Object usual = bar.get(null);
    bar.set(null, escapingMidway());
    try {
      dialog.finish("Test All Filters");
      assertThat(IJ.escapePressed()).as("the sweep had begun").isTrue();
      assertThat(Desktop.dialogs()).isEmpty();
    } finally {
      bar.set(null, usual);
      IJ.resetEscape();
    }
  }

  @Test
  void benchmarkComparesWithImageJ() {
    DialogDriver dialog = Desktop.open("GPU Benchmark...");
    String report = dialog.area().getText();
    assertThat(report).startsWith("GPU Filters on Java").contains("ImageJ", "Median");
    assertThat(report.lines().filter(line -> line.matches(".*-bit( +\\d+\\.\\d){3}x"))).hasSize(6);
    dialog.finish("OK");
  }

  @Test
  void optionsSaveTheDeviceAndTheBudget() throws IOException {
    Desktop.open("GPU Filters Options...").choose("java").type("Memory budget", "300").finish("OK");
    String saved = Files.readString(Path.of(Prefs.getPrefsDir(), "IJ_Prefs.txt"));
    IJ.run("GPU Filters Options...", "device=opencl");
    IJ.run(Desktop.show(NoisyDiscs.plane(8, 64, 64)), "GPU Box...", "");
    DialogDriver again = Desktop.open("GPU Filters Options...");
    assertThat(again.text("Memory budget")).isEqualTo("300");
    again.finish("Cancel");
    IJ.run("GPU Filters Options...", "device=auto memory_budget=0");

    assertThat(WindowManager.getCurrentImage().getInfoProperty())
        .contains("GPU Box")
        .doesNotContain("Java");
    assertThat(saved).contains("device=java", "=300");
  }

  private static List<Frame> frames() {
    return Arrays.stream(Frame.getFrames())
        .filter(Component::isShowing)
        .filter(frame -> !frame.getTitle().equals("Log"))
        .toList();
  }
}
