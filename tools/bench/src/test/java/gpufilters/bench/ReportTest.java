package gpufilters.bench;

import static gpufilters.bench.Result.CLIJ2;
import static gpufilters.bench.Result.END_TO_END;
import static gpufilters.bench.Result.FLOAT_ROUND_TRIP;
import static gpufilters.bench.Result.IMAGEJ;
import static gpufilters.bench.Result.KERNEL;
import static gpufilters.bench.Result.OURS;
import static gpufilters.bench.Result.ROUND_TRIP;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.benchmark.Spread;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @TempDir Path folder;

  @Test
  void figuresAndNotesSurviveTheCsv() throws IOException {
    Result timed = subject("a", OURS).measured(KERNEL, new Spread(9, 1, 3, 2, 4));
    Result failed = subject("b", OURS).failed("Pixel 1, 2, 3 is \"wrong\"\nand more");

    assertThat(Results.read(save(timed, failed)).all()).containsExactly(timed, failed);
    assertThat(List.of(timed.lower(), timed.median(), timed.upper())).containsExactly(2., 3., 4.);
  }

  @Test
  void targetsAreRatiosOfOneRun() throws IOException {
    String text =
        targets(
            time("gauss-2-stack", OURS, END_TO_END, 30),
            time("gauss-2-stack", OURS, ROUND_TRIP, 20),
            time("gauss-2-stack", CLIJ2, END_TO_END, 210),
            time("gauss-2-stack-tiled", OURS, END_TO_END, 48),
            time("median-1-stack", OURS, END_TO_END, 25),
            time("chain-stack", OURS, END_TO_END, 30),
            time("median-25-u16", OURS, END_TO_END, 20),
            time("median-25-u16", OURS, KERNEL, 4),
            time("median-25-u16", IMAGEJ, END_TO_END, 9000));

    assertThat(text.lines())
        .contains(
            "MISSED: end-to-end, clij2 / ours >= 8: gauss-2-stack 7!",
            "MISSED: end-to-end, imagej / ours >= 500: median-25-u16 450!",
            "MISSED: end-to-end / untiled <= 1.5: gauss-2-stack-tiled 1.6!",
            "met: end-to-end / its first step <= 1.3: chain-stack 1.2",
            "MISSED: kernel Gpixel/s >= 5: median-25-u16 4!")
        .anyMatch(line -> line.matches("met in 1 of \\d+: .* <= 1.5: gauss-2-stack 1.5"));
    assertThat(text).doesNotContain("cupy").contains("targets were not measured");
  }

  @Test
  void a32BitResultIsHeldToBothRoundTripsAndToNoTargetOfTheBasicFilters() throws IOException {
    Result[] rows = {
      time("log-2-stack", OURS, END_TO_END, 60),
      time("log-2-stack", OURS, ROUND_TRIP, 20),
      time("log-2-stack", OURS, FLOAT_ROUND_TRIP, 40),
      time("mean-5-stack", OURS, END_TO_END, 36),
      time("mean-5-stack", OURS, ROUND_TRIP, 20),
      time("mean-5-stack", IMAGEJ, END_TO_END, 900)
    };

    assertThat(targets(rows).lines().filter(line -> line.contains("-stack")))
        .containsExactly(
            "met in 1 of 9: end-to-end / round-trip <= 2: mean-5-stack 1.8",
            "MISSED: end-to-end / round-trip <= 2: log-2-stack 3!",
            "met in 1 of 4: end-to-end / round-trip-to-32-bit <= 2: log-2-stack 1.5");
    assertThat(TextTable.of(new Results(List.of(rows))))
        .contains("log-2-stack: 3 x the round trip, 1.5 x that to 32-bit");
  }

  @Test
  void aMachineWithoutAGpuHasItsOwnTargets() throws IOException {
    String text =
        targets(
            inJava("median-5-u16", 10),
            time("median-5-u16", IMAGEJ, END_TO_END, 90),
            inJava("tophat-15-stack", 10),
            time("tophat-15-stack", IMAGEJ, END_TO_END, 40),
            inJava("edges-stack", 10),
            time("edges-stack", IMAGEJ, END_TO_END, 20));

    assertThat(text)
        .contains(
            "without a GPU",
            "met: end-to-end, imagej / ours >= 8",
            "MISSED: end-to-end, imagej / ours >= 5: tophat-15-stack 4!",
            "met in 1 of 7: end-to-end, imagej / ours >= 1: edges-stack 2");
  }

  @Test
  void theJavaEngineIsHeldToOpenCvAndToItsGarbage() throws IOException {
    Result.Subject stack = new Result.Subject("gauss-2-stack", OURS, "Java", false, 1_000_000);

    String text =
        targets(
            stack.measured(END_TO_END, new Spread(10)),
            stack.measured(Result.CLONE, new Spread(5)),
            stack.measured(Result.GARBAGE, new Spread(0.6)),
            time("gauss-2-stack", Result.OPENCV, END_TO_END, 14),
            new Result.Subject("mask-63-f32", OURS, "Java", false, 1)
                .measured(END_TO_END, new Spread(10)),
            new Result.Subject("mask-255-f32", OURS, "Java", false, 1)
                .measured(END_TO_END, new Spread(35)),
            time("mask-63-f32", Result.OPENCV, END_TO_END, 50));

    assertThat(text)
        .contains(
            "MISSED: end-to-end, opencv / ours >= 1.5: gauss-2-stack 1.4!",
            "end-to-end, opencv / ours >= 1: mask-63-f32 5",
            "MISSED: end-to-end / side 63 <= 3: mask-255-f32 3.5!",
            "met: end-to-end / clone <= 2.5: gauss-2-stack 2",
            "MISSED: garbage / the image's size <= 0.25: gauss-2-stack 0.3!");
  }

  @Test
  void theReportIsRedrawnFromTheCsvAlone() throws IOException {
    save(
        subject("median-2-u16", OURS).measured(END_TO_END, new Spread(9, 10, 11, 8, 12)),
        time("median-25-u16", OURS, END_TO_END, 20),
        subject("median-25-u16", CLIJ2).absent(Result.REFUSES),
        subject("median-2-u16", CLIJ2).failed("out of memory"));

    assertThat(report()).as("a peer's failure does not fail the run").isZero();
    assertThat(folder.resolve("report.txt"))
        .content()
        .contains("gpu-filters on Some, Card", "10(10)", "refuses", "out of memory");
    assertThat(ImageIO.read(folder.resolve("radius.png").toFile()).getWidth()).isPositive();
  }

  @Test
  void aWrongPixelOfOursFailsTheRun() throws IOException {
    save(subject("median-2-u16", OURS).failed("Pixel 0, 0, 0 is 1.0"));

    assertThat(report()).isEqualTo(1);
    assertThat(folder.resolve("report.txt")).content().contains("Pixel 0, 0, 0 is 1.0");
  }

  private int report() {
    return Bench.commandLine()
        .setOut(new PrintWriter(Writer.nullWriter()))
        .execute("report", "--out", folder.toString());
  }

  private Path save(Result... rows) throws IOException {
    Path csv = folder.resolve("results.csv");
    Results.create(csv);
    for (Result row : rows) {
      Results.append(csv, row);
    }
    return csv;
  }

  private static String targets(Result... rows) throws IOException {
    return new Targets(Case.read(null, 1), new Results(List.of(rows))).text();
  }

  private static Result time(String name, String contestant, String measure, double millis) {
    return subject(name, contestant).measured(measure, new Spread(millis));
  }

  private static Result inJava(String name, double millis) {
    return new Result.Subject(name, OURS, "Java (2 threads)", false, 1)
        .measured(END_TO_END, new Spread(millis));
  }

  private static Result.Subject subject(String name, String contestant) {
    return new Result.Subject(name, contestant, "Some, Card", true, 16_000_000);
  }
}
