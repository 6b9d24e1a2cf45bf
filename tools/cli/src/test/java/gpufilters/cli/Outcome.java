package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import picocli.CommandLine;

/** How a run of the command line ended, and all that it printed. */
public record Outcome(int code, String out, String err) {
  /** The filter that the Python scripts compute too. */
  public static final String MEDIAN = "median --shape square --radius 1 --radius-z 1 --device java";

  /** Runs in this JVM. The words are split at spaces; the arguments behind them are not. */
  public static Outcome of(String words, Object... arguments) {
    return run(false, words, arguments);
  }

  static Outcome onTerminal(String words, Object... arguments) {
    return run(true, words, arguments);
  }

  private static Outcome run(boolean terminal, String words, Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    CommandLine line = Main.commandLine().setOut(new PrintWriter(out)).setErr(new PrintWriter(err));
    int code = Main.run(line, terminal, Child.line(words, arguments).toArray(String[]::new));
    return new Outcome(code, out.toString(), err.toString());
  }

  public Outcome succeeded() {
    assertThat(code).as("%s%s", out, err).isZero();
    return this;
  }

  /** Failed with this code and with these words, and with no stack trace. */
  public Outcome failed(int expectedCode, Object... words) {
    assertThat(err)
        .contains(Arrays.stream(words).map(String::valueOf).toList())
        .doesNotContain("Exception", "\tat ");
    assertThat(code).as(err).isEqualTo(expectedCode);
    return this;
  }
}
