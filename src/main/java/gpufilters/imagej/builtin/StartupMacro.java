package gpufilters.imagej.builtin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gpufilters.FilterException;
import ij.Menus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;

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
      String after = present ? withLine(before) : withoutLine(before);
      if (after.isEmpty()) {
        Files.delete(file);
      } else {
        write(after);
      }
    } catch (IOException e) {
      throw new FilterException(
          "The switch was not changed, because "
              + file
              + " cannot be written ("
              + e
              + "). Make that folder writable.",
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

  private void write(String macro) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".tmp");
    Files.createDirectories(file.toAbsolutePath().getParent());
    Files.write(draft, macro.getBytes(ISO_8859_1));
    Files.move(draft, file, StandardCopyOption.REPLACE_EXISTING);
  }
}
