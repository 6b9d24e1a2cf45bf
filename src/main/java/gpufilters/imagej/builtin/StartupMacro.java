package gpufilters.imagej.builtin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gpufilters.FilterException;
import ij.Menus;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/**
 * Our line in RunAtStartup.ijm, the only hook that plain ImageJ has for code to run as it starts.
 */
final class StartupMacro {
  /** It does nothing once the plugin is removed, where a bare call would show an error. */
  private static final String LINE =
      "List.setCommands; if (List.get(\"GPU Filters Options...\") != \"\") call(\""
          + Acceleration.class.getName()
          + ".restore\"); List.clear; // GPU Filters: accelerate_builtins";

  private final Path file;

  StartupMacro(Path macrosFolder) {
    file = macrosFolder.resolve("RunAtStartup.ijm");
  }

  static StartupMacro ofThisImageJ() {
    String macros = Menus.getMacrosPath();
    if (macros != null) {
      return new StartupMacro(Paths.get(macros));
    }
    String plugins = Menus.getPlugInsPath();
    return new StartupMacro(
        Paths.get(plugins == null ? "plugins" : plugins).resolveSibling("macros"));
  }

  /** Adds or removes the line, and keeps every byte of the user's own. */
  void setOurLine(boolean present) {
    try {
      // This charset maps each byte to one character and back, whatever the file's real one is.
      String before = Files.exists(file) ? new String(Files.readAllBytes(file), ISO_8859_1) : "";
      if (before.contains(LINE) == present) {
        return;
      }
      write(before, present ? withLine(before) : withoutLine(before));
    } catch (IOException e) {
      throw new FilterException(
          "The switch was not changed, because "
              + file
              + " cannot be written ("
              + e
              + "). Make it and its folder writable.",
          e);
    }
  }

  /** The line goes first, since the user's code may exit, but after a byte-order mark. */
  private static String withLine(String macro) {
    int start = macro.startsWith("\u00ef\u00bb\u00bf") ? 3 : 0;
    return macro.substring(0, start) + LINE + "\n" + macro.substring(start);
  }

  private static String withoutLine(String macro) {
    return macro.replace(LINE + "\r\n", "").replace(LINE + "\n", "").replace(LINE, "");
  }

  /**
   * Writes into the file itself, so that links to it and its permissions stay. Should that fail
   * midway, the user's macro is in a copy beside it.
   */
  private void write(String before, String after) throws IOException {
    Path folder =
        Files.exists(file) ? file.toRealPath().getParent() : file.toAbsolutePath().getParent();
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path copy = Files.createTempFile(folder, "RunAtStartup-", ".bak");
    boolean needsCopy = false;
    try {
      Files.write(copy, before.getBytes(ISO_8859_1));
      try (OutputStream out = Files.newOutputStream(file)) {
        needsCopy = true;
        out.write(after.getBytes(ISO_8859_1));
      }
      needsCopy = false;
    } catch (IOException e) {
      throw needsCopy ? new IOException(e.getMessage() + "; its text is now in " + copy, e) : e;
    } finally {
      if (!needsCopy) {
        Files.delete(copy);
      }
    }
    if (after.isEmpty() && !Files.isSymbolicLink(file)) {
      Files.delete(file);
    }
  }
}
