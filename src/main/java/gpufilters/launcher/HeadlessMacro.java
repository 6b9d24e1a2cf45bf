package gpufilters.launcher;

import gpufilters.FilterException;
import gpufilters.imagej.builtin.Acceleration;
import gpufilters.syntax.MaskFiles;
import ij.IJ;
import ij.Macro;
import ij.macro.Interpreter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** `gpu-filters macro`: runs a macro in an ImageJ that ij1-patcher has made headless. */
public final class HeadlessMacro {
  private HeadlessMacro() {}

  /** The arguments are the macro's file and, optionally, what getArgument() returns. */
  public static void main(String[] arguments) {
    Subcommand.run(() -> run(Paths.get(arguments[0]), arguments.length > 1 ? arguments[1] : ""));
    // ImageJ's own filters leave threads that would hold the JVM.
    System.exit(0);
  }

  private static void run(Path file, String argument) {
    if (!Files.isRegularFile(file)) {
      throw new FilterException("there is no macro file " + file);
    }
    String macro = MaskFiles.readText(file);
    // A name that the patch answers by loading ImageJ's commands and preferences.
    IJ.runPlugIn("ij.IJ.init", "");
    Acceleration.restore();
    Interpreter interpreter = new Interpreter();
    ComplaintWatch errors = new ComplaintWatch(System.err, interpreter);
    System.setErr(errors);
    System.setOut(new ComplaintWatch(System.out, interpreter));
    try {
      interpreter.run(macro, argument);
    } catch (RuntimeException e) {
      // ImageJ ends a macro this way after an error, but also at exit().
      if (!Macro.MACRO_CANCELED.equals(e.getMessage())) {
        throw e;
      }
    }
    if (interpreter.wasError() || errors.sawError()) {
      throw new FilterException(file + " failed.");
    }
  }
}
