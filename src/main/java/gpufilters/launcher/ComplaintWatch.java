package gpufilters.launcher;

import ij.macro.Interpreter;
import java.io.PrintStream;
import java.util.stream.IntStream;

/**
 * Watches a console stream for ImageJ's complaints. With no window, ImageJ just prints a command's
 * exception, a file that it cannot open, exit("why") and the error of a macro that another one ran.
 * Only the caller tells them from a macro's own output.
 */
final class ComplaintWatch extends PrintStream {
  private final Interpreter interpreter;
  private volatile boolean sawError;

  ComplaintWatch(PrintStream output, Interpreter interpreter) {
    super(output, true);
    this.interpreter = interpreter;
  }

  /** Whether a macro's error was printed here. */
  boolean sawError() {
    return sawError;
  }

  @Override
  public void println(String line) {
    StackTraceElement[] frames = new Throwable().getStackTrace();
    if (hasCall(frames, "ij.macro.Interpreter.error", "showError")) {
      sawError = true;
      super.println(line);
    } else if (!isComplaint(frames)) {
      super.println(line);
    } else if (!interpreter.wasError()) {
      // ImageJ would carry on, or stop as if all were well.
      interpreter.abort(line.trim());
    }
  }

  private static boolean isComplaint(StackTraceElement[] frames) {
    return hasCall(frames, "ij.IJ.error", "showMessage")
        || hasCall(frames, "ij.macro.Functions.exit", "showMessage")
        || hasCall(frames, "ij.Executer.run", "log")
        || hasCall(frames, "ij.IJ.handleException", "log")
        || hasCall(frames, "ij.IJ.outOfMemory", "log");
  }

  private static boolean hasCall(StackTraceElement[] frames, String caller, String method) {
    return IntStream.range(1, frames.length)
        .anyMatch(
            i ->
                frames[i - 1].getMethodName().equals(method)
                    && caller.equals(frames[i].getClassName() + "." + frames[i].getMethodName()));
  }
}
