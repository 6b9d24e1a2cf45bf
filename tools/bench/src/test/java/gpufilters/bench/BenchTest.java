package gpufilters.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs on tiny images. They look at which figures appear, never at their values. */
class BenchTest {
  @TempDir Path folder;
  private final StringWriter output = new StringWriter();

  @Tag("system")
  @Test
  void aCaseGetsBothTimesBothFloorsAndImageJ() throws IOException {
    int status = bench("--cases=median-2-u16", "--device=opencl", "--without=clij2");

    assertThat(status).as(output.toString()).isZero();
    assertThat(results().all())
        .allMatch(row -> row.runs() > 0)
        .extracting(row -> row.subject().contestant() + " " + row.measure())
        .containsExactlyInAnyOrder(
            "imagej end-to-end",
            "gpu-filters end-to-end",
            "gpu-filters round-trip",
            "gpu-filters kernel",
            "gpu-filters device-copy");
  }

  @Tag("system")
  @Test
  void aDerivativeGetsBothRoundTripsAndTheReasonsForAbsentPeers() throws IOException {
    assertThat(bench("--cases=log-2-stack", "--device=opencl")).as(output.toString()).isZero();
    assertThat(results().all())
        .extracting(
            row -> row.runs() > 0 ? row.measure() : row.subject().contestant() + " " + row.note())
        .containsExactly(
            "imagej none",
            "end-to-end",
            "round-trip",
            "round-trip-to-32-bit",
            "kernel",
            "device-copy",
            "clij2 not timed");
  }

  @Test
  void theJavaEngineIsHeldAgainstACloneAndItsGarbageIsCounted() throws IOException {
    int status = bench("--cases=gauss-2-stack$", "--device=java", "--without=imagej");

    assertThat(status).as(output.toString()).isZero();
    assertThat(results().ours())
        .extracting(Result::measure)
        .containsExactly("end-to-end", "round-trip", "clone", "garbage");
    assertThat(output.toString())
        .contains("end-to-end / clone <= 2.5: gauss-2-stack")
        .contains("garbage / the image's size <= 0.25: gauss-2-stack");
  }

  @Test
  void largeChecksAPlaneAndAVolume() throws IOException {
    int status = bench("large", "--cases=gauss", "--device=java");

    assertThat(status).as(output.toString()).isZero();
    assertThat(results().ours())
        .extracting(row -> row.subject().name())
        .containsExactly("large-plane-gauss-2", "large-volume-gauss-2");
  }

  @Test
  void imgLib2ImagesAreTimedBesideAnImagePlus() throws IOException {
    assertThat(bench("--cases=imglib2", "--device=java")).as(output.toString()).isZero();
    assertThat(results().ours())
        .extracting(Result::measure)
        .containsExactly("ImagePlus", "array", "planar", "cell");
    assertThat(output.toString()).contains("ImgLib2 image / ImagePlus <= 1.3: array");
  }

  @Test
  void firstCallsAreHeldAgainstTheJavaEngines() throws IOException {
    assertThat(bench("--cases=first-call", "--device=auto")).as(output.toString()).isZero();
    assertThat(results().ours())
        .extracting(Result::measure)
        .containsExactly(
            "empty caches",
            "empty caches, second filter",
            "kernels on disk",
            "Java engine",
            "Java engine, second filter");
    assertThat(output.toString())
        .containsPattern("the Java engine's <= 1.\\d+: first filter \\d.*, second filter \\d");
  }

  @Test
  void aMacroIsTimedThreeWays() throws IOException {
    assertThat(bench("--cases=macro-tirf", "--device=java")).as(output.toString()).isZero();
    assertThat(results().ours())
        .extracting(Result::measure)
        .containsExactly("as it is", "accelerated", "its filters, accelerated", "our commands");
    assertThat(output.toString()).contains("as it is / accelerated >= 1: macro-tirf");
  }

  @Test
  void aPatternThatMatchesNothingListsTheCases() {
    assertThat(bench("--cases=nothing")).isEqualTo(2);
    assertThat(output.toString()).contains("median-25-u16", "first-call");
  }

  private int bench(String... arguments) {
    List<String> all =
        new ArrayList<>(List.of("--scale=0.02", "--seconds=0.001", "--out=" + folder));
    all.addAll(List.of(arguments));
    PrintWriter writer = new PrintWriter(output, true);
    return Bench.commandLine().setOut(writer).setErr(writer).execute(all.toArray(String[]::new));
  }

  private Results results() throws IOException {
    return Results.read(folder.resolve("results.csv"));
  }
}
