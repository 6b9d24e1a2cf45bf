package gpufilters.imagej;

import gpufilters.FilterException;
import gpufilters.imagej.dialog.FilterDialog;
import gpufilters.imagej.stack.ImageFilter;
import gpufilters.options.FilterKind;
import gpufilters.options.Options;
import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.plugin.frame.Recorder;
import java.util.function.Function;

/** Runs one filter on ImageJ's current image, and shows the result. */
public final class FilterRunner {
  private final FilterKind kind;
  private final Caller caller;
  private final String label;

  public FilterRunner(FilterKind kind, Caller caller) {
    this.kind = kind;
    this.caller = caller;
    label = kind.menuLabel();
  }

  public void runWithDialog() {
    Failures.report(label, () -> run(image -> new FilterDialog(kind, image).ask(), false));
  }

  void runFromMacro(String macroOptions) {
    Failures.report(label, () -> run(image -> Options.parse(kind, macroOptions), true));
  }

  /** The request gives null if the user backs out. */
  private void run(Function<ImagePlus, Options> request, boolean fromMacro) {
    ImagePlus image = caller.currentImage();
    if (image == null) {
      throw new FilterException("There are no images open. Open one, then run the filter again.");
    }
    if (!image.lockSilently()) {
      throw new FilterException(
          "\""
              + image.getTitle()
              + "\" is locked by another command. Wait for it, or use Plugins > Utilities > Reset...");
    }
    ImagePlus result;
    long start;
    try {
      Options options = request.apply(image);
      if (options == null) {
        return;
      }
      start = System.nanoTime();
      result = ImageFilter.run(image, options, StatusBar.start(label));
      Recording.record(label, options.toText(), true, fromMacro);
    } finally {
      image.unlock();
    }
    long milliseconds = (System.nanoTime() - start) / 1_000_000;
    if (result != image) {
      show(result);
    }
    IJ.showStatus(label + " " + milliseconds + " ms");
  }

  private static void show(ImagePlus result) {
    // The Recorder would add a selectImage line, which a replay does not need.
    Recorder.suspendRecording();
    try {
      result.show();
      if (result.getWindow() != null) {
        // A window becomes current only once the desktop activates it, too late for a macro.
        WindowManager.setCurrentWindow(result.getWindow());
      }
    } finally {
      Recorder.resumeRecording();
    }
  }
}
