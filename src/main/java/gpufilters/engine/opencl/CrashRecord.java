package gpufilters.engine.opencl;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Remembers on disk that a process died while a driver compiled or first ran one family's kernels.
 * During such work the process holds a lock on a marked file of its own. A marked file that nobody
 * locks was left by a crash.
 */
public final class CrashRecord {
  private static final String PROCESS = processName();

  private final Path folder;
  private final Family family;
  private int users;
  private Mark mark;

  CrashRecord(Path folder, Family family) {
    this.folder = folder;
    this.family = family;
  }

  /** A property outlives ImageJ's Refresh Menus, which loads this class anew. */
  private static String processName() {
    String name = Long.toHexString(System.nanoTime() ^ (System.currentTimeMillis() << 24));
    System.getProperties().putIfAbsent("gpufilters.process", name);
    return System.getProperty("gpufilters.process");
  }

  /** Does work that may kill the process. Any number of threads may do so at once. */
  public <T> T during(Supplier<T> work) {
    enter();
    try {
      return work.get();
    } finally {
      leave();
    }
  }

  /** The files that crashes have left. */
  public List<File> traces() {
    List<File> traces = new ArrayList<>();
    // Closing a file would drop this process's lock on it.
    File[] files =
        folder
            .toFile()
            .listFiles((parent, name) -> name.startsWith(family + "-") && !name.contains(PROCESS));
    for (File file : files == null ? new File[0] : files) {
      try (RandomAccessFile other = new RandomAccessFile(file, "r")) {
        if (other.getChannel().tryLock(0, Long.MAX_VALUE, true) != null && other.length() > 0) {
          traces.add(file);
        }
      } catch (IOException | OverlappingFileLockException e) {
        // Its owner has just finished, or another thread is looking at it.
      }
    }
    return traces;
  }

  private synchronized void enter() {
    if (users++ == 0) {
      mark = new Mark();
      mark.set();
    }
  }

  private synchronized void leave() {
    if (--users == 0) {
      mark.clear();
      try {
        Runtime.getRuntime().removeShutdownHook(mark.atExit);
      } catch (IllegalStateException e) {
        // Java is ending.
      }
    }
  }

  private final class Mark {
    /** An orderly end, such as Ctrl-C, is not the driver's doing. */
    private final Thread atExit = new Thread(this::clear, "GPU Filters acquittal");

    private File file;
    private RandomAccessFile held;

    synchronized void set() {
      try {
        Runtime.getRuntime().addShutdownHook(atExit);
        Files.createDirectories(folder);
        file = folder.resolve(family + "-" + PROCESS + "-" + hashCode()).toFile();
        held = new RandomAccessFile(file, "rw");
        if (held.getChannel().tryLock() != null) {
          held.write('!');
        }
      } catch (IOException | IllegalStateException e) {
        // There is nowhere to write, or Java is ending already.
      }
    }

    /** Empties the file before its lock goes. Windows deletes it only once it is closed. */
    synchronized void clear() {
      if (held != null) {
        try (RandomAccessFile open = held) {
          open.setLength(0);
        } catch (IOException e) {
          // Deleting it does as well.
        }
        held = null;
        file.delete();
      }
    }
  }
}
