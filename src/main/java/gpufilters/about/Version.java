package gpufilters.about;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.util.Scanner;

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
    try (Scanner lines = new Scanner(file, UTF_8.name())) {
      return lines.nextLine();
    }
  }
}
