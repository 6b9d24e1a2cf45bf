package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import gpufilters.cli.image.Producer;
import gpufilters.cli.run.Console;
import gpufilters.cli.run.Filtering;
import gpufilters.cli.run.Format;
import gpufilters.engine.Monitor;
import gpufilters.filters.Filters;
import gpufilters.filters.Recipe;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.options.Options;
import ij.measure.Calibration;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job in a small heap gives the same pixels, and reads its input at most three times. */
class SmallHeapIT {
  @TempDir Path folder;

  /** Filters noise of a size, in chunks of a size, and prints how many times it was decoded. */
  public static void main(String[] args) throws IOException {
    System.out.println(filter(args[0], args[1], args[2], Path.of(args[3])));
  }

  private static double filter(String size, String chunk, String steps, Path output)
      throws IOException {
    ImageInfo info =
        new ImageInfo(box(size), PixelType.UINT16, false, false, new Calibration(), List.of());
    String[] work = steps.split(" then ", -1);
    String projection = work.length > 1 ? " project=" + work[1] : "";
    Recipe recipe =
        new Recipe(
            Options.parse(Filters.CHAIN, "device=java steps=[" + work[0] + "]" + projection));
    PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
    try (Noise noise = new Noise(info, box(chunk))) {
      Monitor monitor = new Console(err, err, false).monitor(0);
      Filtering filtering = new Filtering(noise, recipe, monitor, Optional.of(output.getParent()));
      Output filtered = filtering.output();
      Producer lingering = filtering;
      Noise.write(
          Format.named(output).orElseThrow(),
          output,
          new Output(noise, filtered.info(), lingering, filtered.extremes(), () -> ""));
      return noise.reads();
    }
  }

  private static Region box(String size) {
    int[] sides = Arrays.stream(size.split("x", -1)).mapToInt(Integer::parseInt).toArray();
    return Region.ofSize(sides[0], sides[1], sides[2]);
  }

  @ParameterizedTest
  @CsvSource({
    "2100x2100x1, 2100x60x1, gaussian sigma=210, tif,",
    "2100x2100x1, 512x512x1, gaussian sigma=210, zarr, temporary file",
    "724x724x150, 724x724x1, box radius=1 then sum, tif,",
    "1000x1000x80, 1000x60x1, box radius=9 radius_z=1 then max, zarr,",
    "600x600x128, 64x64x64, box radius=1 divide then mean, zarr,",
    "724x724x24, 724x724x1, gaussian sigma=2 sigma_z=2, zarr, overlap",
    "724x724x60, 724x724x1, gaussian sigma=2 sigma_z=2, tif, overlap",
    "1400x1400x20, 1400x1400x1, gaussian sigma=2 sigma_z=2, tif, temporary file",
    "512x512x100, 64x64x64, box radius_z=2 shape=square border=wrap, zarr, temporary file",
    "512x768x100, 64x64x64, box radius_z=2 shape=square border=wrap, zarr, temporary file"
  })
  void finishes(String size, String chunk, String steps, String ending, String notice)
      throws Exception {
    Path small = folder.resolve("small." + ending);
    List<String> job = List.of(size, chunk, steps, small.toString());
    String classPath = System.getProperty("java.class.path");
    Outcome outcome =
        Child.run(new ProcessBuilder(Child.java("64m", classPath, SmallHeapIT.class, job)))
            .succeeded();
    assertThat(Double.parseDouble(outcome.out())).isBetween(1.0, 3.0);
    if (notice != null) {
      assertThat(outcome.err()).contains("heap of", notice, "slower", "-Xmx");
    }
    assertThat(folder.toFile().list()).containsExactly("small." + ending);

    Path roomy = folder.resolve("roomy.tif");
    filter(size, chunk, steps, roomy);
    assertThat(Noise.readAll(small)).isEqualTo(Noise.readAll(roomy));
  }

  private Outcome wideGaussian(String device) throws Exception {
    Path input = Noise.write(folder.resolve("in.tif"), 1, 4500, 4500);
    String words = "gaussian --sigma 900 --device " + device;
    return Child.run(
        new ProcessBuilder(Child.commandLine("64m", words, input, folder.resolve("out.tif"))));
  }

  @Test
  void aWindowBeyondTheHeapIsRefusedAtOnce() throws Exception {
    assertThat(wideGaussian("java").failed(1, "window needs a heap of more than", "-Xmx").err())
        .doesNotContain("slower");
  }

  @Tag("system")
  @Test
  void theTilesOfADeviceTakeNoHeap() throws Exception {
    assertThat(wideGaussian("opencl").succeeded().out()).startsWith("Filtered 1 image");
  }

  @Test
  void attributesBeyondTheHeapAreRefusedWithTheFix() throws Exception {
    Path input = MetadataTest.withAttributes(folder.resolve("in.zarr"), 15 << 20);
    Child.run(
            new ProcessBuilder(
                Child.commandLine("64m", "box --device java", input, folder.resolve("out.zarr"))))
        .failed(1, ".zattrs is too large for Java's heap", "-Xmx");
  }
}
