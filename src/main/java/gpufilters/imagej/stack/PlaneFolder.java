package gpufilters.imagej.stack;

import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.image.Heap;
import ij.ImagePlus;
import ij.ImageStack;
import ij.VirtualStack;
import ij.io.FileInfo;
import ij.io.FileOpener;
import ij.io.FileSaver;
import ij.io.TiffDecoder;
import ij.io.TiffEncoder;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** The folder of {@code save_to}. Its TIFFs end in ".part" until every one of them is complete. */
public final class PlaneFolder {
  private static final int FEWEST_DIGITS = 4;
  private static final int WRITE_BUFFER_BYTES = 1 << 16;

  private final Path folder;
  private final ResultImage result;
  private final Monitor monitor;
  private final boolean existed;
  private final String namePattern;

  /** 1 for each plane whose file this job has made. */
  private final AtomicIntegerArray begun;

  private int renamed;

  /** Makes the folder, after checking that it is new or empty. */
  PlaneFolder(Path path, ResultImage result, Monitor monitor) {
    folder = path.toAbsolutePath();
    this.result = result;
    this.monitor = monitor;
    begun = new AtomicIntegerArray(result.planes());
    int digits = Math.max(FEWEST_DIGITS, Integer.toString(result.planes()).length());
    namePattern = "plane-%0" + digits + "d.tif";
    existed = Files.exists(folder);
    try {
      checkUnused(folder);
      if (!existed) {
        Files.createDirectories(folder);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public static void checkUnused(Path folder) throws IOException {
    if (Files.exists(folder) && !isEmpty(folder)) {
      throw new FilterException(
          "save_to needs a new or empty folder, but " + folder + " is not. Choose another.");
    }
  }

  /** A file manager's own files do not count: one appears as soon as a user looks inside. */
  private static boolean isEmpty(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    try (DirectoryStream<Path> others =
        Files.newDirectoryStream(
            folder,
            entry ->
                !entry.getFileName().toString().matches("\\.DS_Store|Thumbs\\.db|desktop\\.ini"))) {
      return !others.iterator().hasNext();
    }
  }

  /**
   * Refuses a result that the disk has no room for. A disk that reports no size gets its chance.
   */
  void checkRoom(long bytes) {
    long free = folder.toFile().getUsableSpace();
    if (free > 0 && free < bytes) {
      throw new FilterException(
          "The result needs "
              + Heap.megabytes((double) bytes)
              + ", but the disk of "
              + folder
              + " has "
              + Heap.megabytes((double) free)
              + " free. Make room, or choose another folder for save_to.");
    }
  }

  boolean holds(int plane) {
    return begun.get(plane) == 1;
  }

  void write(int plane, Object pixels) {
    ImagePlus image = result.onePlane(plane, pixels, result.rangeOfFile(plane));
    FileInfo info = image.getFileInfo();
    // ImageJ describes the voxel's depth for stacks only.
    String spacing = "\nspacing=" + image.getCalibration().pixelDepth + "\n";
    info.description = new FileSaver(image).getDescriptionString().replaceFirst("\n", spacing);
    info.info = result.position(plane);
    String label = result.label(plane);
    info.sliceLabels = label == null ? null : new String[] {label};
    // Another job that was given the same folder fails here, and overwrites nothing.
    StandardOpenOption mode =
        holds(plane) ? StandardOpenOption.TRUNCATE_EXISTING : StandardOpenOption.CREATE_NEW;
    try (OutputStream out =
        new BufferedOutputStream(
            Files.newOutputStream(unfinished(plane), StandardOpenOption.WRITE, mode),
            WRITE_BUFFER_BYTES)) {
      begun.set(plane, 1);
      new TiffEncoder(info).write(out);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  Object read(int plane) {
    try {
      FileInfo info = new TiffDecoder(folder + "/", name(plane) + ".part").getTiffInfo()[0];
      return new FileOpener(info).openProcessor().getPixels();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Gives the files their final names, and opens them as a virtual stack. */
  ImageStack commit() {
    VirtualStack stack = new SavedStack(result, folder.toString());
    try {
      for (; renamed < begun.length(); renamed++) {
        Files.move(unfinished(renamed), folder.resolve(name(renamed)));
        stack.addSlice(name(renamed));
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return stack;
  }

  /** Deletes what this job made, and nothing else. */
  void discard() {
    try {
      for (int plane = 0; plane < begun.length(); plane++) {
        if (holds(plane)) {
          Files.deleteIfExists(plane < renamed ? folder.resolve(name(plane)) : unfinished(plane));
        }
      }
      if (!existed) {
        Files.deleteIfExists(folder);
      }
    } catch (IOException e) {
      monitor.notice("The unfinished result in " + folder + " could not be deleted (" + e + ").");
    }
  }

  private String name(int plane) {
    return String.format(Locale.ROOT, namePattern, plane + 1);
  }

  private Path unfinished(int plane) {
    return folder.resolve(name(plane) + ".part");
  }

  private FilterException failure(IOException cause) {
    return new FilterException(
        "Cannot write to "
            + folder
            + " ("
            + cause
            + "). Check that the disk has room and that you may write there.",
        cause);
  }
}
