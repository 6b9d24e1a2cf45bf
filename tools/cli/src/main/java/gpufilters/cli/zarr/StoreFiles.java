package gpufilters.cli.zarr;

import gpufilters.FilterException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the files of an OME-Zarr image from whatever else lies in its folder. */
public final class StoreFiles {
  private static final Pattern METADATA =
      Pattern.compile("zarr\\.json|\\.z(array|attrs|group|metadata)");
  private static final Pattern CHUNK_KEY = Pattern.compile("c|(c\\.)?\\d+(\\.\\d+){0,4}");

  /** What file browsers leave in the folders that they show. */
  private static final Pattern LITTER =
      Pattern.compile("\\.DS_Store|\\._.*|Thumbs\\.db|desktop\\.ini|\\.directory");

  private StoreFiles() {}

  /** Whether a path is a Zarr group or array, of any kind. */
  public static boolean isZarr(Path path) {
    return Stream.of("zarr.json", ".zarray", ".zattrs", ".zgroup")
        .anyMatch(name -> Files.isRegularFile(path.resolve(name)));
  }

  /** All that a folder holds, sorted. */
  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }

  /** The same without what file browsers leave behind. */
  public static List<Path> entries(Path folder) throws IOException {
    return list(folder).stream()
        .filter(each -> !isNamed(each, LITTER) || Files.isDirectory(each))
        .toList();
  }

  public static boolean isMetadata(Path file) {
    return isNamed(file, METADATA) && Files.isRegularFile(file);
  }

  /** Whether an entry of a level's folder is a chunk, a shard, or a folder of those. */
  public static boolean isChunks(Path entry) {
    return isNamed(entry, CHUNK_KEY);
  }

  private static boolean isNamed(Path path, Pattern name) {
    return name.matcher(path.getFileName().toString()).matches();
  }

  /** The folders of an image's levels; none for a store that is no image. */
  public static List<Path> levels(Path root) throws IOException {
    try {
      return Multiscale.readGroup(root).paths().stream().map(root::resolve).toList();
    } catch (FilterException noImage) {
      return List.of();
    }
  }

  /** What lies beside an image's levels, such as labels and tables. */
  public static List<Path> extras(Path root) throws IOException {
    List<Path> levels = levels(root);
    return entries(root).stream()
        .filter(entry -> !isMetadata(entry) && !leadsTo(entry, levels))
        .toList();
  }

  /** The first file, folder or link that a {@link ZarrWriter} would not have left there. */
  public static Optional<Path> firstStranger(Path root) throws IOException {
    List<Path> levels = levels(root);
    Optional<Path> stranger = firstStranger(root, levels);
    return stranger.isEmpty() && levels.isEmpty() ? entries(root).stream().findFirst() : stranger;
  }

  private static Optional<Path> firstStranger(Path folder, List<Path> levels) throws IOException {
    boolean inLevel = levels.stream().anyMatch(folder::startsWith);
    for (Path entry : entries(folder)) {
      boolean known = isMetadata(entry) || leadsTo(entry, levels) || (inLevel && isChunks(entry));
      if (!known || Files.isSymbolicLink(entry)) {
        return Optional.of(entry);
      }
      Optional<Path> inside =
          Files.isDirectory(entry) ? firstStranger(entry, levels) : Optional.empty();
      if (inside.isPresent()) {
        return inside;
      }
    }
    return Optional.empty();
  }

  private static boolean leadsTo(Path entry, List<Path> levels) {
    return levels.stream().anyMatch(level -> level.startsWith(entry));
  }
}
