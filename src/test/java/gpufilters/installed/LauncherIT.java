package gpufilters.installed;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import ij.IJ;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** bin/gpu-filters, called from another folder. */
@Tag("system")
class LauncherIT {
  private static final Path SCRIPT = Path.of("bin/gpu-filters").toAbsolutePath();

  @TempDir private Path folder;

  @Test
  void demoWritesFourResultsAndAMontage() {
    String output = launcher("demo", "my results").env("GPU_FILTERS_DEVICE", "java").output();

    assertThat(output).contains(" ms", "Java (");
    for (String name :
        List.of(
            "sample.tif", "gaussian.tif", "box.tif", "median.tif", "convolve.tif", "montage.png")) {
      assertThat(
              IJ.openImage(folder.resolve("my results").resolve(name).toString())
                  .getStatistics()
                  .stdDev)
          .isPositive();
    }
  }

  @Test
  void demoReplacesOnlyItsOwnFiles(@TempDir Path data) throws IOException {
    Command demo = launcher("demo", data).env("GPU_FILTERS_DEVICE", "java");
    demo.output();
    demo.output();
    Path mine = data.resolve("sample.tif");
    IJ.saveAsTiff(IJ.createImage("mine", "16-bit ramp", 8, 8, 1), mine.toString());
    byte[] before = Files.readAllBytes(mine);

    assertThat(demo.run().err()).contains("would replace", "new or empty folder");
    assertThat(mine).hasBinaryContent(before);
  }

  @Test
  void devicesWorksThroughALink() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), SCRIPT);

    assertThat(new Command(link, "devices").output())
        .contains("Portable Computing Language", "auto picks");
    Files.delete(link);
  }

  @Test
  void aMacroGetsItsArgumentAndMayExit() throws IOException {
    Files.writeString(
        folder.resolve("saved by Notepad.ijm"),
        "print(getArgument());\r\nexit;\r\nprint('after');",
        UTF_16);

    assertThat(launcher("macro", "saved by Notepad.ijm", "two words").output())
        .isEqualTo("two words\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      newImage('a', '8-bit', 9, 9, 1); run('GPU Box...', 'raduis=1');   | radius_y
      newImage('a', '8-bit', 9, 9, 1); run('GPU Box...', 'device=Voodoo'); | Voodoo
      run('GPU Median...');                                 | no images open
      run('GPU Filters Options...', 'memory_budget=1.5GB'); | whole number of megabytes
      run('GPU Filters Options...', 'accelerate');          | accelerate_builtins
      open('missing.tif');                                  | missing.tif
      exit('too few cells');                                | too few cells
      run('Color Picker...');                               | HeadlessException
      """)
  void anErrorStopsTheMacroAndFails(String macro, String cause) throws IOException {
    Files.writeString(folder.resolve("bad.ijm"), macro + "print('went on');");
    Command.Result result = launcher("macro", "bad.ijm").run();

    assertThat(result.exitCode()).isOne();
    assertThat(result.err()).contains(cause);
    assertThat(result.out()).isEmpty();
  }

  @Test
  void anErrorInAnInnerMacroFailsToo() throws IOException {
    Files.writeString(folder.resolve("outer.ijm"), "eval('undefined();');");

    assertThat(launcher("macro", "outer.ijm").run().exitCode()).isOne();
  }

  @Test
  void explainsMisuse() {
    assertThat(launcher().run().exitCode()).isEqualTo(2);
    assertThat(launcher("macro").run().err()).contains("usage");
    assertThat(launcher("macro", "absent.ijm").run().err()).contains("no macro file absent.ijm");
    assertThat(launcher("imagej").run().err()).contains("DISPLAY");
  }

  @Test
  void imagejOpensWithThePlugin() throws IOException {
    Path macro =
        Files.writeString(
            folder.resolve("session.ijm"),
            "newImage('a', '8-bit', 9, 9, 1); run('GPU Box...'); File.saveString(getTitle, 'title.txt'); close('*'); run('Quit');");
    try (Xvfb xvfb = new Xvfb()) {
      launcher("imagej", macro).env("DISPLAY", xvfb.display()).output();
    }

    assertThat(folder.resolve("title.txt")).hasContent("a-box");
  }

  private Command launcher(Object... arguments) {
    return new Command(SCRIPT)
        .with(arguments)
        .env("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Duser.home=" + folder)
        .in(folder);
  }
}
