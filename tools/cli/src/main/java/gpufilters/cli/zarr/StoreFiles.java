package gpufilters.cli.zarr;

import gpufilters.FilterException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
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

  static boolean hasFolders(Path level) throws IOException {
    try (Stream<Path> entries = Files.list(level)) {
      return entries
          .filter(StoreFiles::isChunks)
          .findFirst()
          .filter(Files::isDirectory)
          .isPresent();
    }
  }

  /** The groups of a store's images and the folders of their levels; none if it has no image. */
  private record Layout(List<Path> images, Set<Path> levels, Set<Path> groups) {
    static Layout of(Path root) throws IOException {
      Layout layout =
          new Layout(new ArrayList<>(), new LinkedHashSet<>(), new TreeSet<>(List.of(root)));
      try {
        for (Path image : Store.read(root).images()) {
          Multiscale.readGroup(image)
              .paths()
              .forEach(level -> layout.levels.add(image.resolve(level)));
          layout.images.add(image);
        }
      } catch (FilterException noImage) {
        layout.levels.clear();
        layout.images.clear();
      }
      for (Path level : layout.levels) {
        Stream.iterate(level.getParent(), group -> !group.equals(root), Path::getParent)
            .forEach(layout.groups::add);
      }
      if (layout.isSeveral(root) && Files.isDirectory(root.resolve(Store.OME_GROUP))) {
        layout.groups.add(root.resolve(Store.OME_GROUP));
      }
      return layout;
    }

    boolean isSeveral(Path root) {
      return !images.isEmpty() && !images.contains(root);
    }

    boolean has(Path entry) {
      return isMetadata(entry)
          || groups.contains(entry)
          || levels.contains(entry)
          || entry.endsWith(Path.of(Store.OME_GROUP, Store.OME_XML));
    }
  }

  /** The folders of the levels of a store's images; none if it has no image. */
  public static List<Path> levels(Path root) throws IOException {
    return List.copyOf(Layout.of(root).levels());
  }

  /** The files that describe the images of a plate or the like, below its top. */
  public static List<Path> innerMetadata(Path root) throws IOException {
    Layout layout = Layout.of(root);
    List<Path> files = new ArrayList<>();
    for (Path group : layout.groups()) {
      if (layout.isSeveral(root) && !group.equals(root)) {
        entries(group).stream()
            .filter(layout::has)
            .filter(Files::isRegularFile)
            .forEach(files::add);
      }
    }
    return files;
  }

  /** What lies beside a store's images and their levels, such as labels and tables. */
  public static List<Path> extras(Path root) throws IOException {
    Layout layout = Layout.of(root);
    List<Path> extras = new ArrayList<>();
    for (Path group : layout.groups()) {
      entries(group).stream().filter(entry -> !layout.has(entry)).forEach(extras::add);
    }
    return extras;
  }

  /** The first file, folder or link that our writers would not have left there. */
  public static Optional<Path> firstStranger(Path root) throws IOException {
    Layout layout = Layout.of(root);
    for (Path image : layout.images()) {
      if (layout.isSeveral(root) && !Group.read(image).attributes().has(Multiscale.RECORD)) {
        return Optional.of(image);
      }
    }
    Optional<Path> stranger = firstStranger(root, layout, false);
    return stranger.isEmpty() && layout.levels().isEmpty()
        ? entries(root).stream().findFirst()
        : stranger;
  }

  private static Optional<Path> firstStranger(Path folder, Layout layout, boolean inLevel)
      throws IOException {
    for (Path entry : entries(folder)) {
      if (!(layout.has(entry) || (inLevel && isChunks(entry))) || Files.isSymbolicLink(entry)) {
        return Optional.of(entry);
      }
      Optional<Path> inside =
          Files.isDirectory(entry)
              ? firstStranger(entry, layout, inLevel || layout.levels().contains(entry))
              : Optional.empty();
      if (inside.isPresent()) {
        return inside;
      }
    }
    return Optional.empty();
  }
}
