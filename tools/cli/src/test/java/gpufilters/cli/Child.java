package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A process that a test started. Closing it kills it and all that it started. */
public final class Child implements AutoCloseable {
  public static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /** Only so that a hang ends the test. */
  private static final int PATIENCE_SECONDS = 300;

  private final Path out = Files.createTempFile("child", ".out");
  private final Path err = Files.createTempFile("child", ".err");
  private final Process process;

  public Child(ProcessBuilder builder) throws IOException {
    process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  /** The words split at spaces, then the arguments; a collection among those is spread out. */
  public static List<String> line(String words, Object... arguments) {
    List<String> line =
        new ArrayList<>(words.isEmpty() ? List.of() : Arrays.asList(words.split(" ")));
    for (Object argument : arguments) {
      (argument instanceof Collection<?> many ? many : List.of(argument))
          .forEach(each -> line.add(each.toString()));
    }
    return line;
  }

  /** The packaged command line in a JVM of its own, with this much heap. */
  static List<String> commandLine(String heap, String words, Object... arguments) {
    return java(heap, "target/gpu-filters/lib/*", Main.class, line(words, arguments));
  }

  static List<String> java(String heap, String classPath, Class<?> main, List<String> arguments) {
    return line(
        "",
        JAVA,
        // As the launchers do.
        List.of(
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:GCLockerRetryAllocationCount=100"),
        List.of("-Xmx" + heap, "-XX:-UsePerfData", "-cp", classPath),
        main.getName(),
        arguments);
  }

  public static Outcome run(ProcessBuilder builder) throws Exception {
    try (Child child = new Child(builder)) {
      return child.await();
    }
  }

  /** Runs one of the scripts in src/test/python, and returns what it printed. */
  public static String python(String script, Object... arguments) throws Exception {
    String python = System.getenv("GPU_FILTERS_PYTHON");
    assertThat(python)
        .withFailMessage(
            "Set GPU_FILTERS_PYTHON to a Python with zarr, tifffile, imagecodecs and scipy, or run bin/test --all.")
        .isNotBlank();
    List<String> line =
        line("", python, "-B", Path.of("src/test/python", script), line("", arguments));
    return run(new ProcessBuilder(line)).succeeded().out().strip();
  }

  public Process process() {
    return process;
  }

  public String printed() throws IOException {
    return read(out) + read(err);
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
  }

  public Outcome await() throws Exception {
    assertThat(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)).as(printed()).isTrue();
    return new Outcome(process.exitValue(), read(out), read(err));
  }

  /** Waits for something that must happen while the process lives. */
  public void until(Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (!condition.call()) {
      boolean ended = process.waitFor(20, TimeUnit.MILLISECONDS);
      assertThat(ended || System.nanoTime() > deadline).as(printed()).isFalse();
    }
  }

  @Override
  public void close() throws IOException {
    List<ProcessHandle> started = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    started.forEach(ProcessHandle::destroyForcibly);
    Files.delete(out);
    Files.delete(err);
  }
}
