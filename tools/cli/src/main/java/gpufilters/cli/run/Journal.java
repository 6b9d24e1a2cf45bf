package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.cli.zarr.StoreFiles;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;

/**
 * What --resume goes by: a file in the output folder with the options on its first line, and then a
 * line for each output, which ties it to its input and to the options that made it. Another run may
 * add its own lines meanwhile.
 */
final class Journal {
  static final String NAME = ".gpu-filters-journal";

  private static final int SHOWN_CHARACTERS = 200;

  private final Path file;
  private final String options;
  private final String optionsStamp;
  private final Set<String> entries = new HashSet<>();

  /** Keeps the lines of runs with the same options. */
  Journal(Request request) throws IOException {
    file = request.output().resolve(NAME);
    options = request.summary();
    optionsStamp = Stamp.ofText(options);
    List<String> lines = lines();
    if (request.resume() && !lines.isEmpty()) {
      resume(lines);
    } else if (lines.isEmpty() || !lines.get(0).equals(options)) {
      begin();
    }
  }

  /** A link is not written through. */
  private void begin() throws IOException {
    Path fresh = file.resolveSibling(NAME + "-" + UUID.randomUUID());
    try {
      Files.writeString(fresh, options, StandardOpenOption.CREATE_NEW);
      Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(fresh);
    }
  }

  private List<String> lines() throws IOException {
    return Files.exists(file)
        ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8).lines().toList()
        : List.of();
  }

  private void resume(List<String> lines) {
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

  boolean isFinished(InputFiles input, List<Path> outputs) throws IOException {
    if (entries.isEmpty() || !outputs.stream().allMatch(Files::exists)) {
      return false;
    }
    for (String from :
        input.files().size() == 1 ? firstFormatStamps(input.files().get(0)) : List.<String>of()) {
      for (String to : firstFormatStamps(outputs.get(0))) {
        if (entries.contains(name(input) + " " + from + " " + to)) {
          return true;
        }
      }
    }
    return entries.contains(entry(input, Stamp.of(input.files()), outputs));
  }

  /**
   * Notes a draft just before its rename, which keeps its size and time. So there is no moment at
   * which an output is there but not noted.
   */
  synchronized void note(InputFiles input, String inputStamp, List<Path> draft) throws IOException {
    // Leading with the line end closes a line that a kill cut short.
    Files.writeString(file, "\n" + entry(input, inputStamp, draft), StandardOpenOption.APPEND);
  }

  private String entry(InputFiles input, String inputStamp, List<Path> outputs) throws IOException {
    return name(input) + " " + Stamp.ofText(optionsStamp + inputStamp + Stamp.of(outputs));
  }

  private static String name(InputFiles input) {
    return URLEncoder.encode(
        input.relative().toString().replace(File.separatorChar, '/'), StandardCharsets.UTF_8);
  }

  /**
   * The first format of a line has sizes and times only: for a Zarr, those of the files at its top.
   * A stray file there may have come before the line or after it.
   */
  private static List<String> firstFormatStamps(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return List.of(Stamp.sizeAndTime(path));
    }
    StringJoiner all = new StringJoiner(",");
    StringJoiner metadata = new StringJoiner(",");
    for (Path file : StoreFiles.list(path).stream().filter(Files::isRegularFile).toList()) {
      all.add(Stamp.sizeAndTime(file));
      if (StoreFiles.isMetadata(file)) {
        metadata.add(Stamp.sizeAndTime(file));
      }
    }
    return List.of(all.toString(), metadata.toString());
  }
}
