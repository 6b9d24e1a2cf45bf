package gpufilters.installed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** A process that must end by itself. */
public final class Command {
  private static final int PATIENCE_MINUTES = 10;

  private final ProcessBuilder builder = new ProcessBuilder();

  public Command(Object... words) {
    builder.environment().remove("GPU_FILTERS_DEVICE");
    builder.environment().remove("DISPLAY");
    with(words);
  }

  public Command with(Object... words) {
    Arrays.stream(words).map(String::valueOf).forEach(builder.command()::add);
    return this;
  }

  public Command env(String name, Object value) {
    builder.environment().put(name, String.valueOf(value));
    return this;
  }

  public Command in(Path folder) {
    builder.directory(folder.toFile());
    return this;
  }

  /** Returns the standard output of a run that must succeed. */
  public String output() {
    Result result = run();
    if (result.exitCode != 0) {
      throw new AssertionError(builder.command() + " failed: " + result);
    }
    return result.out;
  }

  public Result run() {
    try {
      Path out = Files.createTempFile("out", ".txt");
      Path err = Files.createTempFile("err", ".txt");
      Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      try {
        process.getOutputStream().close();
        if (!process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)) {
          throw new AssertionError(builder.command() + " did not end:\n" + read(out) + read(err));
        }
        return new Result(process.exitValue(), read(out), read(err));
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  public record Result(int exitCode, String out, String err) {}
}
