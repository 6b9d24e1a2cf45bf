package gpufilters.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Listings for tests. */
public final class Folders {
  private Folders() {}

  /** Sorted, and without hidden files. None if the folder is missing. */
  public static List<Path> list(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(path -> !path.getFileName().toString().startsWith("."))
          .sorted()
          .toList();
    }
  }

  public static List<String> names(Path folder) throws IOException {
    return list(folder).stream().map(path -> path.getFileName().toString()).toList();
  }

  /** An output under way, or null before there is one. */
  public static Path draftOf(Path output) throws IOException {
    List<Path> drafts = list(output.resolveSibling(output.getFileName() + ".gpu-filters-partial"));
    return drafts.isEmpty() ? null : drafts.get(0);
  }

  /** All that lies under a folder: each file's bytes, and where each link leads. */
  public static Map<Path, String> contents(Path folder) throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path path : all.toList()) {
        if (Files.isSymbolicLink(path)) {
          contents.put(path, "link to " + Files.readSymbolicLink(path));
        } else if (Files.isRegularFile(path)) {
          contents.put(path, Files.readString(path, StandardCharsets.ISO_8859_1));
        }
      }
    }
    return contents;
  }
}
