package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.cli.zarr.Multiscale;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * An output under way. It grows in a folder beside its final place and gets there by one rename.
 * What a killed run left there is removed by the next run for the same output.
 */
public final class Draft implements Closeable {
  static final String SUFFIX = ".gpu-filters-partial";

  private static final Set<Draft> OPEN = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(Draft::close)));
  }

  private final Path output;
  private final boolean overwrite;
  private final Path folder;
  private final Path path;

  /** Refuses an output that may not be written. */
  public Draft(Path input, Path output, boolean overwrite) throws IOException {
    this.output = output;
    this.overwrite = overwrite;
    check(input);
    folder = output.resolveSibling(output.getFileName() + SUFFIX);
    path = folder.resolve(UUID.randomUUID().toString());
    if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> leftOver = Files.list(folder)) {
        for (Path stale : leftOver.toList()) {
          discard(stale);
        }
      }
    }
    Files.createDirectories(folder);
    OPEN.add(this);
  }

  private void check(Path input) throws IOException {
    Path parent = output.toAbsolutePath().getParent();
    if (!Files.isDirectory(parent)) {
      throw new FilterException("The folder " + parent + " does not exist.");
    }
    Path from = input.toRealPath();
    Path to =
        Files.exists(output)
            ? output.toRealPath()
            : parent.toRealPath().resolve(output.getFileName());
    if (from.startsWith(to) || to.startsWith(from)) {
      throw new FilterException(
          "The output " + output + " is the input, or one lies in the other. Name another.");
    }
    if (exists(output) && !overwrite) {
      throw new FilterException(output + " exists. Add --overwrite to replace it.");
    }
    if (Files.isDirectory(output) && !Multiscale.isZarr(output) && !isEmpty(output)) {
      throw new FilterException(output + " is a folder but no Zarr, so it is not replaced.");
    }
  }

  static boolean exists(Path path) {
    return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
  }

  private static boolean isEmpty(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.findAny().isEmpty();
    }
  }

  /** Where to write. Nothing is there yet. */
  public Path path() {
    return path;
  }

  public synchronized void publish() throws IOException {
    if (!overwrite || !exists(output)) {
      Files.move(path, output);
    } else if (Files.isRegularFile(path) && !Files.isDirectory(output)) {
      Files.move(path, output, StandardCopyOption.ATOMIC_MOVE);
    } else {
      Path replaced = folder.resolve("replaced");
      Files.move(output, replaced, StandardCopyOption.ATOMIC_MOVE);
      try {
        Files.move(path, output);
      } catch (IOException e) {
        Files.move(replaced, output);
        throw e;
      }
      discard(replaced);
    }
  }

  /** Renames first: whoever still writes there then fails, and cannot publish a half. */
  private static void discard(Path path) throws IOException {
    if (exists(path)) {
      delete(Files.move(path, path.resolveSibling(UUID.randomUUID().toString())));
    }
  }

  private static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> entries = Files.list(path)) {
        for (Path entry : (Iterable<Path>) entries::iterator) {
          delete(entry);
        }
      }
    }
    Files.deleteIfExists(path);
  }

  @Override
  public synchronized void close() {
    OPEN.remove(this);
    try {
      discard(path);
      Files.deleteIfExists(folder);
    } catch (IOException | UncheckedIOException e) {
      // The folder is named as partial, and the next run for this output clears it.
    }
  }
}
