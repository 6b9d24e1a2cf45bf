package gpufilters.installed;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;

/** An X server of our own, on a free display number. */
final class Xvfb implements AutoCloseable {
  private final Process server;
  private final String display;

  Xvfb() throws IOException {
    server =
        new ProcessBuilder(
                "Xvfb",
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-noreset",
                "-screen",
                "0",
                "1600x1000x24")
            .redirectError(Redirect.DISCARD)
            .start();
    String number = server.inputReader().readLine();
    if (number == null) {
      throw new IOException("Xvfb did not start");
    }
    display = ":" + number;
  }

  String display() {
    return display;
  }

  @Override
  public void close() {
    server.destroy();
  }
}
