package gpufilters.imagej.stack;

import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import ij.ImagePlus;
import ij.process.ColorProcessor;
import ij.process.ImageProcessor;
import java.util.function.Consumer;

/** Filters an ImagePlus: what the commands, the dialogs and the Java API all call. */
public final class ImageFilter {
  private ImageFilter() {}

  /**
   * Returns a new image, not shown, or for {@code in_place} the image itself. Only that locks it,
   * so that several threads can filter one image at once.
   *
   * @throws FilterException with a message for the user
   * @throws java.util.concurrent.CancellationException if the monitor cancelled
   */
  public static ImagePlus run(ImagePlus image, Options options, Monitor monitor) {
    return run(image, options, monitor, device -> {});
  }

  /** The same, which also tells what did the work. */
  public static ImagePlus run(
      ImagePlus image, Options options, Monitor monitor, Consumer<String> ranOn) {
    SavedSettings.load();
    boolean locks = image != null && options.has(Keys.IN_PLACE);
    if (locks ? !image.lockSilently() : image != null && image.isLockedByAnotherThread()) {
      throw new FilterException(
          InputImage.quoted(image)
              + " is locked by another command. Wait for that to end, or use"
              + " Plugins > Utilities > Reset to unlock it.");
    }
    try {
      ImageJob job = new ImageJob(image, options, monitor, monitor);
      ImagePlus result = job.run();
      ranOn.accept(job.device());
      return result;
    } catch (OutOfMemoryError e) {
      throw new FilterException(
          "Memory ran out before the result was complete. "
              + ImageJob.memoryAdvice(options.has(Keys.SAVE_TO)),
          e);
    } finally {
      if (locks) {
        image.unlock();
      }
    }
  }

  /**
   * The result for one plane, counted from 1, whatever the lock, {@code in_place}, {@code slice},
   * {@code save_to} and {@code virtual}. An RGB image gives RGB even where its result would be
   * 32-bit.
   */
  public static ImageProcessor preview(
      ImagePlus image, Options options, int stackIndex, Monitor monitor) {
    SavedSettings.load();
    Options plain = options.without(Keys.IN_PLACE, Keys.SLICE, Keys.SAVE_TO, Keys.VIRTUAL);
    ImageJob job = new ImageJob(image, plain, monitor, Monitor.NONE);
    if (job.split() == 1) {
      return job.preview(stackIndex - 1, 0);
    }
    ColorProcessor merged = new ColorProcessor(image.getWidth(), image.getHeight());
    for (int colour = 0; colour < StackLayout.RGB; colour++) {
      ImageProcessor plane = job.preview(stackIndex - 1, colour);
      merged.setChannel(colour + 1, plane.convertToByteProcessor(true));
    }
    return merged;
  }
}
