package gpufilters.launcher;

import gpufilters.FilterException;
import java.awt.GraphicsEnvironment;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import javax.swing.JFileChooser;
import javax.swing.JOptionPane;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;

/** The program of the installer's jar, which carries the plugin and needs nothing but Java. */
public final class InstallerJar {
  private static final String TITLE = "Install GPU Filters";

  private InstallerJar() {}

  /** The argument is the folder of Fiji or ImageJ. After a double click, a dialog asks for it. */
  public static void main(String[] arguments) {
    if (arguments.length == 1) {
      Subcommand.run(() -> install(folder(arguments[0]), System.out));
    } else if (arguments.length == 0 && !GraphicsEnvironment.isHeadless()) {
      SwingUtilities.invokeLater(InstallerJar::ask);
    } else {
      Subcommand.fail("name one folder, that of Fiji or ImageJ, in quotes if it has spaces.");
    }
  }

  /** Windows reads the end of "C:\Fiji\" as an escaped quote, which no name there can hold. */
  private static Path folder(String name) {
    boolean escaped = File.separatorChar == '\\' && name.endsWith("\"");
    try {
      return Paths.get(escaped ? name.substring(0, name.length() - 1) : name);
    } catch (InvalidPathException e) {
      throw new FilterException(
          name + " is no folder's name. Start the installer without one, and pick the folder.", e);
    }
  }

  private static void ask() {
    JFileChooser chooser = new JFileChooser();
    chooser.setDialogTitle(TITLE + ": choose the folder of Fiji or ImageJ");
    chooser.setFileSelectionMode(JFileChooser.DIRECTORIES_ONLY);
    while (chooser.showDialog(null, "Install") == JFileChooser.APPROVE_OPTION) {
      ByteArrayOutputStream report = new ByteArrayOutputStream();
      try {
        install(chooser.getSelectedFile().toPath(), new PrintStream(report, true, "UTF-8"));
        say(
            new String(report.toByteArray(), StandardCharsets.UTF_8),
            JOptionPane.INFORMATION_MESSAGE);
        return;
      } catch (FilterException e) {
        say("Not installed: " + e.getMessage(), JOptionPane.ERROR_MESSAGE);
      } catch (IOException | UncheckedIOException e) {
        say("Not installed: " + e, JOptionPane.ERROR_MESSAGE);
      }
    }
  }

  private static void say(String text, int kind) {
    JTextArea area = new JTextArea(text, 6, 70);
    area.setEditable(false);
    area.setLineWrap(true);
    area.setWrapStyleWord(true);
    JOptionPane.showMessageDialog(null, new JScrollPane(area), TITLE, kind);
  }

  private static void install(Path folder, PrintStream report) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(ownJar(), (ClassLoader) null)) {
      Installer.install(jar.getPath("dist"), folder, report);
    }
  }

  private static Path ownJar() throws IOException {
    try {
      return Paths.get(
          InstallerJar.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
