package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.cli.zarr.StoreFiles;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.CopyOption;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * An output under way. It grows in a folder beside its final place and gets there by one rename.
 * What a killed run left there is removed by the next run for the same output.
 */
public final class Draft implements Closeable {
  static final String SUFFIX = ".gpu-filters-partial";

  /** Where an earlier output waits while a folder takes its place. */
  private static final String REPLACED = "replaced";

  /** Windows renames no file that another program has open, as scanners have new ones. */
  static final boolean FILES_LOCK = File.separatorChar == '\\';

  private static final int RENAME_TRIES = FILES_LOCK ? 25 : 1;
  private static final int RENAME_PAUSE_MILLIS = 200;

  private static final int MAX_NAME_BYTES = 255;
  private static final Set<Draft> OPEN = ConcurrentHashMap.newKeySet();
  private static volatile boolean interrupted;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Draft::abandonAll));
  }

  private final Guard guard;
  private final List<Path> outputs;
  private final Path place;
  private final Path folder;
  private final Path path;
  private boolean kept;

  private Draft(Guard guard, List<Path> outputs, Path place) {
    this.guard = guard;
    this.outputs = outputs;
    this.place = place;
    byte[] name = place.getFileName().toString().getBytes(StandardCharsets.UTF_8);
    boolean fits = name.length + SUFFIX.length() <= MAX_NAME_BYTES;
    folder =
        place.resolveSibling((fits ? place.getFileName() : UUID.nameUUIDFromBytes(name)) + SUFFIX);
    path = folder.resolve(UUID.randomUUID().toString());
  }

  /** Begins an output, or the files of a set, unless the guard refuses it. */
  public static Draft begin(Guard guard, List<Path> outputs) throws IOException {
    Path place = Guard.placeOf(outputs.get(0));
    Names.check(place.toString());
    Draft draft = new Draft(guard, outputs, place);
    draft.askGuard();
    guard.checkDrafts(draft.folder);
    if (Guard.exists(draft.folder.resolve(REPLACED)) && !Guard.exists(place)) {
      // A run was killed between its two renames, so this is the only copy.
      Files.move(draft.folder.resolve(REPLACED), place);
      draft.askGuard();
    }
    draft.open();
    return draft;
  }

  private void askGuard() throws IOException {
    guard.checkOutput(outputs.get(0), place);
    for (Path output : outputs.subList(1, outputs.size())) {
      guard.checkOutput(output, Guard.placeOf(output));
    }
  }

  private synchronized void open() throws IOException {
    OPEN.add(this);
    checkNotInterrupted();
    Files.createDirectories(folder);
    for (Path stale : StoreFiles.list(folder)) {
      discard(stale);
    }
  }

  /** Whether a run gave this name to an entry of a folder of drafts. */
  static boolean isLeftover(Path entry) {
    String name = entry.getFileName().toString();
    return name.equals(REPLACED)
        || name.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){4}\\p{XDigit}{8}");
  }

  /** The other threads run on after Ctrl-C, so from here on none may begin or publish a draft. */
  private static void abandonAll() {
    interrupted = true;
    OPEN.forEach(Draft::close);
  }

  /** Whether the program was told to stop. It stays true. */
  static boolean isInterrupted() {
    return interrupted;
  }

  static void checkNotInterrupted() {
    if (interrupted) {
      throw new CancellationException("The run was interrupted");
    }
  }

  /** Where to write. Nothing is there yet. For a set, it is to become a folder of its files. */
  public Path path() {
    return path;
  }

  /** What is to become each output. */
  List<Path> files() {
    return outputs.size() == 1
        ? List.of(path)
        : outputs.stream().map(output -> path.resolve(output.getFileName())).toList();
  }

  /** Asks the guard again: hours may have passed. */
  public synchronized void publish() throws IOException {
    checkNotInterrupted();
    boolean replaces = Guard.exists(place);
    askGuard();
    Path replaced = folder.resolve(REPLACED);
    try {
      if (outputs.size() > 1) {
        List<Path> files = files();
        for (int i = files.size() - 1; i >= 0; i--) {
          rename(files.get(i), Guard.placeOf(outputs.get(i)), StandardCopyOption.ATOMIC_MOVE);
        }
      } else if (!replaces) {
        rename(path, place);
      } else if (Files.isRegularFile(path) && !Files.isDirectory(place)) {
        rename(path, place, StandardCopyOption.ATOMIC_MOVE);
      } else {
        swap(replaced);
      }
    } catch (FileSystemException e) {
      kept = Guard.exists(path);
      if (!kept) {
        throw e;
      }
      throw new FilterException(
          "The result could not be named "
              + place
              + ": "
              + Console.explain(e)
              + ". It is kept as "
              + path
              + " until this output is made again.",
          e);
    }
    discard(replaced);
  }

  private void swap(Path replaced) throws IOException {
    rename(place, replaced, StandardCopyOption.ATOMIC_MOVE);
    try {
      rename(path, place);
    } catch (IOException e) {
      rename(replaced, place);
      throw e;
    }
  }

  private static void rename(Path from, Path to, CopyOption... options) throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        Files.move(from, to, options);
        return;
      } catch (FileSystemException e) {
        if (tries == RENAME_TRIES) {
          throw e;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RENAME_PAUSE_MILLIS));
      }
    }
  }

  /** Renames first: whoever still writes there then fails, and cannot publish a half. */
  private static void discard(Path path) throws IOException {
    if (Guard.exists(path)) {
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
    try {
      if (!kept) {
        discard(path);
        Files.deleteIfExists(folder);
      }
    } catch (IOException | UncheckedIOException e) {
      // The folder is named as partial, and the next run for this output clears it.
    }
    OPEN.remove(this);
  }
}
