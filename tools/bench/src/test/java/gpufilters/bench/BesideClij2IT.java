package gpufilters.bench;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Filter;
import gpufilters.GpuFilters;
import ij.IJ;
import ij.ImagePlus;
import ij.plugin.filter.RankFilters;
import ij.process.ImageProcessor;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import net.haesleinhuepf.clij.clearcl.ClearCLBuffer;
import net.haesleinhuepf.clij2.CLIJ2;
import org.jocl.CL;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The plugin and CLIJ2 take turns in one JVM, on each JOCL that a Fiji may have. */
@Tag("system")
class BesideClij2IT {
  @ParameterizedTest
  @CsvSource({"2.0.2,true", "2.0.5,false", "2.0.6,true", "2.0.6,false"})
  void bothWork(String version, boolean clijFirst, @TempDir Path folder) throws Exception {
    Path jocl = Path.of("target/jocl/jocl-" + version + ".jar").toAbsolutePath();
    Path log = folder.resolve("log.txt");
    ProcessBuilder jvm =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Djava.awt.headless=true",
            "-Duser.home=" + folder,
            "-cp",
            jocl + File.pathSeparator + System.getProperty("java.class.path"),
            Turns.class.getName(),
            String.valueOf(clijFirst));
    // Before 2.0.6, JOCL knows the loader only by the name that a development package adds.
    Files.createSymbolicLink(folder.resolve("libOpenCL.so"), openClLoader());
    jvm.environment()
        .merge(
            "LD_LIBRARY_PATH", folder.toString(), (old, ours) -> ours + File.pathSeparator + old);
    Process process = jvm.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
      Files.delete(folder.resolve("libOpenCL.so"));
    }

    assertThat(Files.readString(log)).contains("Both work on " + jocl.toUri().toURL());
  }

  private static Path openClLoader() throws IOException {
    Process list = new ProcessBuilder("/sbin/ldconfig", "-p").start();
    String line =
        list.inputReader()
            .lines()
            .filter(each -> each.contains("libOpenCL.so.1"))
            .findFirst()
            .orElseThrow();
    list.destroy();
    return Path.of(line.substring(line.indexOf('/')));
  }

  /** The JVM that the test starts. */
  static final class Turns {
    private Turns() {}

    public static void main(String[] arguments) {
      int exitCode = 1;
      try {
        ImagePlus image = IJ.createImage("cells", "16-bit noise", 90, 70, 1);
        for (int turn = Boolean.parseBoolean(arguments[0]) ? 0 : 1; turn < 5; turn++) {
          if (turn % 2 == 0) {
            clij2(image);
          } else {
            ours(image, turn);
          }
        }
        System.out.println(
            "Both work on " + CL.class.getProtectionDomain().getCodeSource().getLocation());
        exitCode = 0;
      } catch (RuntimeException | AssertionError | LinkageError e) {
        e.printStackTrace();
      } finally {
        // CLIJ2 leaves threads running.
        System.exit(exitCode);
      }
    }

    private static void ours(ImagePlus image, int radius) {
      ImageProcessor expected = image.getProcessor().duplicate();
      new RankFilters().rank(expected, radius, RankFilters.MEDIAN);
      ImagePlus result = GpuFilters.apply(image, Filter.median(radius).device("opencl"));
      assertThat(result.getProcessor().getPixels()).isEqualTo(expected.getPixels());
    }

    private static void clij2(ImagePlus image) {
      ImageProcessor expected = image.getProcessor().duplicate();
      // ImageJ's disc of radius 1 is the 3 x 3 square.
      new RankFilters().rank(expected, 1, RankFilters.MAX);
      CLIJ2 clij = CLIJ2.getInstance();
      ClearCLBuffer input = clij.push(image);
      ClearCLBuffer output = clij.create(input);
      clij.maximum2DBox(input, output, 1, 1);
      assertThat(clij.pull(output).getProcessor().getPixels()).isEqualTo(expected.getPixels());
      clij.clear();
    }
  }
}
