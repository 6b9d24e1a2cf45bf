package gpufilters.about;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;

/** The plugin's version, which the build copies from the POM. */
public final class Version {
  /** For example "0.1.0". */
  public static final String NUMBER = read();

  private Version() {}

  private static String read() {
    InputStream file = Version.class.getResourceAsStream("version.txt");
    if (file == null) {
      throw new IllegalStateException("version.txt is missing: build GPU Filters with Maven.");
    }
    try (BufferedReader reader = new BufferedReader(new InputStreamReader(file, UTF_8))) {
      return reader.readLine();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
