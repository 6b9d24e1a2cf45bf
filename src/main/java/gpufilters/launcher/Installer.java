package gpufilters.launcher;

import gpufilters.FilterException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** `gpu-filters install`: copies the built jars into Fiji or ImageJ, and leaves one of each. */
public final class Installer {
  private static final String ADVICE =
      "Name the folder of Fiji or ImageJ itself: the one that holds plugins and macros.";
  private static final Pattern VERSION = Pattern.compile("-(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})");

  /** Jars are told by their contents as well: JogAmp has another library named jocl. */
  private enum Part {
    JOCL("jars", "jocl", "org/jocl/CL.class"),
    PLUGIN("plugins", "gpu_filters", "gpufilters/Border.class");

    private final String folder;
    private final String prefix;
    private final String entry;

    Part(String folder, String prefix, String entry) {
      this.folder = folder;
      this.prefix = prefix;
      this.entry = entry;
    }
  }

  private Installer() {}

  /** The arguments are target/dist and the application's folder. */
  public static void main(String[] arguments) {
    Subcommand.run(() -> install(Paths.get(arguments[0]), Paths.get(arguments[1]), System.out));
  }

  /** The built jars may lie inside an archive. */
  static void install(Path dist, Path named, PrintStream report) throws IOException {
    Path application = applicationAt(named);
    try {
      replace(dist, application, report);
    } catch (FileSystemException e) {
      // Windows lets nobody replace or delete a jar that is in use.
      throw new FilterException(
          "could not change "
              + e.getFile()
              + ". Close Fiji or ImageJ, see that you may write to its folder, and try again.",
          e);
    }
  }

  private static Path builtJar(Path dist, Part part) throws IOException {
    try (Stream<Path> jars = Files.list(dist.resolve(part.folder))) {
      return jars.findFirst().orElseThrow(() -> new NoSuchFileException(part.folder));
    }
  }

  private static void replace(Path dist, Path application, PrintStream report) throws IOException {
    for (Part part : Part.values()) {
      Path ours = builtJar(dist, part);
      List<Path> present = copiesOf(part, application);
      Path newest = present.stream().max(Comparator.comparingInt(Installer::version)).orElse(ours);
      Path kept = application.resolve(part.folder).resolve(ours.getFileName().toString());
      // Another plugin may need what a later JOCL adds.
      if (part == Part.JOCL && version(newest) > version(ours)) {
        kept = newest;
        report.println("Kept      " + kept);
      } else {
        copy(ours, kept);
        report.println("Installed " + kept);
      }
      for (Path old : present) {
        if (Files.exists(old) && !Files.isSameFile(old, kept)) {
          Files.delete(old);
          report.println("Removed   " + old);
        }
      }
    }
    report.println("Restart ImageJ, then look under Plugins > GPU Filters.");
  }

  /** In today's Fiji, Fiji.app is only the launcher for macOS, and lies beside the plugins. */
  private static Path applicationAt(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new FilterException("there is no folder " + folder + ". " + ADVICE);
    }
    Path real = folder.toRealPath();
    if (Files.isDirectory(folder.resolve("plugins"))) {
      return folder;
    }
    if (real.toString().endsWith(".app") && Files.isDirectory(real.resolveSibling("plugins"))) {
      return real.getParent();
    }
    throw new FilterException(folder + " has no plugins folder. " + ADVICE);
  }

  /** A failure midway leaves no half of a jar. */
  private static void copy(Path from, Path to) throws IOException {
    Path draft = to.resolveSibling(to.getFileName() + ".part");
    if (!Files.isDirectory(to.getParent())) {
      Files.createDirectory(to.getParent());
    }
    try {
      Files.copy(from, draft, StandardCopyOption.REPLACE_EXISTING);
      Files.move(draft, to, StandardCopyOption.REPLACE_EXISTING);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static List<Path> copiesOf(Part part, Path application) throws IOException {
    List<Path> copies = new ArrayList<>();
    for (String name : Arrays.asList("plugins", "jars")) {
      if (Files.isDirectory(application.resolve(name))) {
        try (Stream<Path> files =
            Files.walk(application.resolve(name), FileVisitOption.FOLLOW_LINKS)) {
          for (Path file : files.sorted().toArray(Path[]::new)) {
            if (isCopyOf(part, file)) {
              copies.add(file);
            }
          }
        }
      }
    }
    return copies;
  }

  private static boolean isCopyOf(Part part, Path file) throws IOException {
    String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
    if (!name.startsWith(part.prefix) || !name.endsWith(".jar") || !Files.isRegularFile(file)) {
      return false;
    }
    try (ZipFile jar = new ZipFile(file.toFile())) {
      return jar.getEntry(part.entry) != null;
    } catch (ZipException e) {
      // A broken download of our own jar goes; one that may be someone else's stays.
      return part == Part.PLUGIN;
    }
  }

  /** The version in a jar's name as one number, or 0 if it has none. */
  private static int version(Path jar) {
    Matcher found = VERSION.matcher(jar.getFileName().toString());
    int version = 0;
    if (found.find()) {
      for (int group = 1; group <= 3; group++) {
        version = version * 1000 + Integer.parseInt(found.group(group));
      }
    }
    return version;
  }
}
