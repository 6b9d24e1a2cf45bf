package gpufilters.imagej;

import ij.IJ;
import ij.ImagePlus;
import ij.Macro;
import ij.WindowManager;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The thread that asked for a command. ImageJ keeps a macro's options and its current image by
 * thread, and Fiji runs commands and scripts on the threads of a pool.
 */
public final class Caller {
  private final Thread thread;

  public Caller(Thread thread) {
    this.thread = thread;
  }

  /** Whether it waits for Fiji to run a SciJava command, which a macro or IJ.run named by label. */
  public boolean isCallingByLabel() {
    return isInIjRun()
        && Arrays.stream(thread.getStackTrace())
            .anyMatch(frame -> frame.getMethodName().equals("interceptRunPlugIn"));
  }

  /** The image that the caller would get from IJ.getImage, or null. */
  public ImagePlus currentImage() {
    ImagePlus own =
        (ImagePlus)
            entryIn(WindowManager.class, "tempImageTable", WindowManager::getTempCurrentImage);
    ImagePlus before = WindowManager.getTempCurrentImage();
    // A pool thread keeps the current image of the script that last ran on it.
    WindowManager.setTempCurrentImage(own);
    try {
      return WindowManager.getCurrentImage();
    } finally {
      WindowManager.setTempCurrentImage(before);
    }
  }

  /** This thread's macro options: empty if a macro gave none, and null after a click. */
  static String macroOptions() {
    Caller caller = new Caller(Thread.currentThread());
    if (!caller.isInIjRun()) {
      return Macro.getOptions();
    }
    // In place of empty options, Fiji reports those of the macro that started this script.
    Object options = caller.entryIn(Macro.class, "table", Macro::getOptions);
    return options == null ? "" : options.toString();
  }

  /** IJ.run also renames its thread, but a pool thread keeps that name for later clicks. */
  private boolean isInIjRun() {
    return Arrays.stream(thread.getStackTrace())
        .anyMatch(
            frame ->
                frame.getClassName().equals(IJ.class.getName())
                    && frame.getMethodName().equals("run"));
  }

  /** Reads one of ImageJ's private tables by thread, unless this version has no such table. */
  private Object entryIn(Class<?> owner, String name, Supplier<Object> otherwise) {
    try {
      Field table = owner.getDeclaredField(name);
      table.setAccessible(true);
      return ((Map<?, ?>) table.get(null)).get(thread);
    } catch (ReflectiveOperationException e) {
      return otherwise.get();
    }
  }
}
