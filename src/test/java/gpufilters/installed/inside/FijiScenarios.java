package gpufilters.installed.inside;

import static gpufilters.installed.inside.NoisyDiscs.pixels;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.Filter;
import gpufilters.GpuFilters;
import gpufilters.scijava.MedianCommand;
import ij.IJ;
import ij.ImagePlus;
import ij.Menus;
import ij.WindowManager;
import ij.macro.Interpreter;
import ij.plugin.PlugIn;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scijava.Context;
import org.scijava.command.CommandService;
import org.scijava.thread.ThreadService;

/** Macros, IJ.run and SciJava commands in Fiji, with or without a display. */
public class FijiScenarios {
  static final Context FIJI = (Context) IJ.runPlugIn(Context.class.getName(), "");

  private final ImagePlus image = NoisyDiscs.plane(16, 300, 300);

  @AfterEach
  void closeImages() {
    Desktop.closeImages();
    WindowManager.setTempCurrentImage(null);
  }

  @Test
  void ijRunKeepsItsImageOnAScriptsThread() throws Exception {
    ImagePlus result =
        inScript(
            () -> {
              IJ.run(image, "GPU Median...", "radius=3");
              return IJ.getImage();
            });

    assertThat(pixels(result)).isEqualTo(pixels(InImageJ.byImageJ(image, "Median...", "radius=3")));
  }

  @ParameterizedTest
  @CsvSource({
    "normalize, 10 flat-convolve",
    "'', 160 flat-convolve",
    "normalize subtract, 0 flat-convolve",
    "in_place, 160 flat"
  })
  void switchesNeedNoValue(String switches, String expected) {
    assertThat(
            Desktop.macro(
                "newImage('flat', '16-bit black', 9, 9, 1); run('Add...', 'value=10');"
                    + ("run('GPU Convolve...', 'mask=[1 2 1; 2 4 2; 1 2 1] " + switches + "');")
                    + "return '' + getPixel(4, 4) + ' ' + getTitle;"))
        .isEqualTo(expected);
  }

  @Test
  void batchModeFiltersTheSelectedImage() {
    String result =
        Desktop.macro(
            """
            newImage('shown', '8-bit white', 20, 20, 1);
            setBatchMode(true);
            newImage('wanted', '8-bit ramp', 30, 30, 1);
            newImage('last', '8-bit black', 40, 40, 1);
            selectImage('wanted');
            run('GPU Box...');
            result = getTitle + ' ' + getWidth;
            setBatchMode(false);
            return result;
            """);

    assertThat(result).isEqualTo("wanted-box 30");
  }

  @ParameterizedTest
  @CsvSource({"radios=5, radios", "radius=-3, -3"})
  void anErrorStopsAMacro(String options, String cause) {
    assertThat(errorOf("run('GPU Median...', '" + options + "');")).contains(cause);
  }

  /** Runs a statement on a new image, and returns the error that must have stopped the macro. */
  static String errorOf(String statement) {
    Interpreter interpreter = new Interpreter();
    // That spares the message box.
    interpreter.setIgnoreErrors(true);
    System.setProperty("went.on", "no");
    interpreter.run(
        "newImage('a', '8-bit', 8, 8, 1);"
            + statement
            + "call('java.lang.System.setProperty', 'went.on', 'yes');",
        "");
    assertThat(System.getProperty("went.on")).isEqualTo("no");
    return interpreter.getErrorMessage();
  }

  @ParameterizedTest
  @CsvSource({
    "virtual channels=2, 2 3 1 16 50",
    "project=sum, 2 1 0 32 120",
    "project=max channels=2 divide, 2 1 0 32 50",
    "project=max channels=1 divide, 2 1 0 32 1"
  })
  void resultsOfOtherKindsReachTheNextLine(String options, String expected) {
    assertThat(
            Desktop.macro(
                "newImage('flat', '16-bit composite-mode', 9, 9, 2, 3, 1);"
                    + "for (z = 1; z <= 3; z++) { Stack.setPosition(1, z, 1); changeValues(0, 0, 20 + 10 * z); }"
                    + "source = getImageID;"
                    + ("run('GPU Median...', '" + options + "');")
                    + "result = getImageID; selectImage(source); close(); selectImage(result);"
                    + "getDimensions(w, h, c, z, t); Stack.setPosition(1, z, 1);"
                    + "return '' + c + ' ' + z + ' ' + is('Virtual Stack') + ' ' + bitDepth + ' ' + getPixel(4, 4);"))
        .isEqualTo(expected);
  }

  @Test
  void aVirtualResultThatLosesItsFileStopsAMacro(@TempDir Path folder) {
    String file = folder.resolve("source.tif").toString();
    IJ.saveAsTiff(NoisyDiscs.hyperstack(8, 30, 30, 1, 9, 1), file);
    String gone =
        "run('TIFF Virtual Stack...', 'open=["
            + file
            + "]'); run('GPU Median...', 'virtual'); ok = File.rename('"
            + file
            + "', '"
            + file
            + "2');";
    assertThat(errorOf(gone + "run('Duplicate...', 'duplicate');"))
        .contains("Plane 2", "moved or deleted");
  }

  @Test
  void anErrorMakesIjRunThrow() {
    IJ.redirectErrorMessages(IJ.getInstance() != null);
    assertThatThrownBy(() -> IJ.run(image, "GPU Box...", "sigma=2"))
        .isInstanceOf(RuntimeException.class);
    assertThat(IJ.getErrorMessage()).contains("sigma", "radius");
  }

  @Test
  void aScriptIsDeafToTheOptionsOfTheMacroThatStartedIt() {
    String radius2 = pixels(GpuFilters.apply(image, Filter.median(2)));

    assertThat(pixels(underMacro("radius=7 title=x", () -> command(true, "image", image))))
        .isEqualTo(radius2);
    assertThat(pixels(underMacro("radius=7", () -> command(true, "image", image, "radius", 2))))
        .isEqualTo(radius2);
    assertThat(
            pixels(
                underMacro(
                    "radius=7",
                    () -> {
                      IJ.run(image, "GPU Median...", "");
                      return IJ.getImage();
                    })))
        .isEqualTo(radius2);
  }

  @Test
  void aCommandTakesItsCallersCurrentImage() throws Exception {
    NoisyDiscs.plane(8, 20, 20).show();
    WindowManager.setTempCurrentImage(image);

    assertThat(pixels(command(false, "radius", 1)))
        .isEqualTo(pixels(GpuFilters.apply(image, Filter.median(1))));
  }

  private static ImagePlus command(boolean process, Object... inputs) throws Exception {
    return (ImagePlus)
        FIJI.service(CommandService.class)
            .run(MedianCommand.class, process, inputs)
            .get()
            .getOutput("result");
  }

  static <T> T inScript(Callable<T> script) throws Exception {
    return FIJI.service(ThreadService.class).run(script).get();
  }

  @SuppressWarnings("unchecked")
  private static ImagePlus underMacro(String options, Callable<ImagePlus> script) {
    Menus.getCommands().put("My Script", MyScript.class.getName());
    MyScript.body = script;
    MyScript.result = null;
    Desktop.macro("run('My Script', '" + options + "');");
    return MyScript.result;
  }

  /** A script in the menu, which Fiji runs on a pool thread. */
  public static final class MyScript implements PlugIn {
    private static Callable<ImagePlus> body;
    private static ImagePlus result;

    @Override
    public void run(String argument) {
      try {
        result = inScript(body);
      } catch (Exception e) {
        throw new AssertionError(e);
      }
    }
  }
}
