package gpufilters.imagej;

import gpufilters.FilterException;
import gpufilters.imagej.dialog.Lines;
import ij.IJ;
import ij.Macro;
import ij.plugin.frame.Recorder;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.CancellationException;

/** Ends a failed command with IJ.error. Nothing else stops a macro: ImageJ only logs exceptions. */
final class Failures {
  private Failures() {}

  static void report(String label, Runnable command) {
    // A command that succeeds records its own line, and no other should leave one.
    Recorder.disableCommandRecording();
    try {
      command.run();
    } catch (CancellationException e) {
      IJ.showStatus(label + " cancelled");
      Macro.abort();
    } catch (FilterException e) {
      show(label, e.getMessage());
    } catch (OutOfMemoryError e) {
      show(
          label,
          "ImageJ is out of memory. Close other images, raise the limit in Edit > Options > Memory & Threads, or use save_to.");
    } catch (RuntimeException | LinkageError e) {
      if (Macro.MACRO_CANCELED.equals(e.getMessage())) {
        throw e;
      }
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      IJ.log(trace.toString());
      show(label, "GPU Filters failed: " + e + ". The Log has the details for a bug report.");
    } finally {
      IJ.showProgress(1.0);
    }
  }

  private static void show(String label, String message) {
    IJ.showProgress(1.0);
    IJ.error(label, IJ.getInstance() == null ? message : Lines.wrap(message, Lines.MESSAGE_LENGTH));
  }
}
