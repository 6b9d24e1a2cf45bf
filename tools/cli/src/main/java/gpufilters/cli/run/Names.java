package gpufilters.cli.run;

import gpufilters.FilterException;
import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** File names whose bytes are no text in the locale's encoding. Java cannot open or make those. */
public final class Names {
  private static final char UNDECODABLE = 0xfffd;

  private Names() {}

  static boolean isValid(Path path) {
    return garbled(path.toString()).isEmpty();
  }

  /** The path that the user typed. */
  public static Path path(String text) {
    check(text);
    return Path.of(text);
  }

  static void check(String path) {
    Optional<File> garbled = garbled(path);
    if (garbled.isPresent()) {
      throw new FilterException(
          "The name "
              + garbled.get().getName()
              + " is not valid in the locale's encoding, "
              + System.getProperty("native.encoding")
              + ". Use a name in plain letters, or set LC_ALL to a locale with the name's"
              + " encoding.");
    }
  }

  /** A name with the mark of a failed decoding, unless a file really has that name. */
  private static Optional<File> garbled(String path) {
    return Stream.iterate(new File(path).getAbsoluteFile(), Objects::nonNull, File::getParentFile)
        .filter(file -> file.getName().indexOf(UNDECODABLE) >= 0 && !file.exists())
        .findFirst();
  }
}
