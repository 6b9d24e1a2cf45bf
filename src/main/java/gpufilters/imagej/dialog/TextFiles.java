package gpufilters.imagej.dialog;

import static java.nio.charset.StandardCharsets.UTF_8;

import gpufilters.FilterException;
import ij.io.OpenDialog;
import ij.io.SaveDialog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Optional;

/** What the Open and Save buttons share. */
final class TextFiles {
  private TextFiles() {}

  /** Empty on Cancel. */
  static Optional<Path> choose(String title) {
    return Optional.ofNullable(new OpenDialog(title).getPath()).map(Paths::get);
  }

  static void save(String title, String name, String text) {
    // Given an extension, ImageJ adds it after the system has asked about replacing a file.
    SaveDialog dialog = new SaveDialog(title, name, null);
    if (dialog.getFileName() != null) {
      Path file = Paths.get(dialog.getDirectory(), dialog.getFileName());
      try {
        Files.write(file, (text.trim() + "\n").getBytes(UTF_8));
      } catch (IOException e) {
        throw new FilterException(
            "Cannot write " + file + " (" + e + "). Choose another folder.", e);
      }
    }
  }
}
