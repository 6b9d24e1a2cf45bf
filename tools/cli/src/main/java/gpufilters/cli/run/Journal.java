package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.options.Keys;
import gpufilters.options.Recipe;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * What --resume goes by: a file in the output folder with the options on its first line, and then a
 * line for each output with the size and time of it and of its input.
 */
final class Journal {
  static final String NAME = ".gpu-filters-journal";

  private static final int SHOWN_CHARACTERS = 200;

  private final Path file;
  private final String options;
  private final Set<String> entries = new HashSet<>();

  /** Every device gives the same filter, so a run may resume on another. */
  Journal(Path folder, Recipe recipe) {
    file = folder.resolve(NAME);
    options = recipe.selfContained().without(Keys.DEVICE.key()).toString();
  }

  void begin() throws IOException {
    Files.writeString(file, options);
  }

  void resume() throws IOException {
    if (!Files.exists(file) || Files.size(file) == 0) {
      begin();
      return;
    }
    List<String> lines =
        new String(Files.readAllBytes(file), StandardCharsets.UTF_8).lines().toList();
    if (!lines.get(0).equals(options)) {
      throw new FilterException(
          "--resume needs the options that the output folder was begun with, \""
              + shown(lines.get(0))
              + "\", not \""
              + shown(options)
              + "\". To start again, use --overwrite without --resume.");
    }
    entries.addAll(lines);
  }

  private static String shown(String text) {
    return text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
  }

  boolean isFinished(Path input, Path output) throws IOException {
    return Files.exists(output) && entries.contains(entry(input, stamp(input), output));
  }

  /**
   * Notes a draft just before its rename, which keeps its size and time. So there is no moment at
   * which an output is there but not noted.
   */
  synchronized void note(Path input, String inputStamp, Path draft) throws IOException {
    // Leading with the line end closes a line that a kill cut short.
    Files.writeString(file, "\n" + entry(input, inputStamp, draft), StandardOpenOption.APPEND);
  }

  private static String entry(Path input, String inputStamp, Path output) throws IOException {
    String name = URLEncoder.encode(input.getFileName().toString(), StandardCharsets.UTF_8);
    return name + " " + inputStamp + " " + stamp(output);
  }

  /** Changes when the file does. A Zarr goes by its metadata. */
  static String stamp(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return Files.size(path) + "@" + Files.getLastModifiedTime(path).toMillis();
    }
    StringJoiner stamps = new StringJoiner(",");
    try (Stream<Path> files = Files.list(path)) {
      for (Path metadata : files.filter(Files::isRegularFile).sorted().toList()) {
        stamps.add(stamp(metadata));
      }
    }
    return stamps.toString();
  }
}
