package gpufilters.storage;

import gpufilters.FilterException;
import gpufilters.device.Dispatcher;
import gpufilters.engine.Monitor;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.options.VolumeLayout;
import ij.ImagePlus;
import ij.process.ColorProcessor;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;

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
    SavedSettings.load();
    boolean locks = image != null && options.has(Keys.IN_PLACE);
    if (locks ? !image.lockSilently() : image != null && image.isLockedByAnotherThread()) {
      throw new FilterException(
          InputImage.quoted(image)
              + " is locked by another command. Wait for that to end, or use"
              + " Plugins > Utilities > Reset to unlock it.");
    }
    try {
      return complete(new ImageJob(image, options, monitor), options.device());
    } catch (OutOfMemoryError e) {
      throw new FilterException(
          "Memory ran out before the result was complete. " + ImageJob.MEMORY_ADVICE, e);
    } finally {
      if (locks) {
        image.unlock();
      }
    }
  }

  private static ImagePlus complete(ImageJob job, String device) {
    ImagePlus result = null;
    try {
      String engine = Dispatcher.run(job.job(), device);
      job.job().checkCancelled();
      result = job.finish(engine);
      return result;
    } finally {
      if (result == null) {
        job.abandon();
      }
    }
  }

  /**
   * The result for one plane, counted from 1, whatever the lock, {@code in_place}, {@code slice}
   * and {@code save_to}. An RGB image gives RGB even where its result would be 32-bit.
   */
  public static ImageProcessor preview(
      ImagePlus image, Options options, int stackIndex, Monitor monitor) {
    SavedSettings.load();
    Options plain =
        options.without(Keys.IN_PLACE.key()).without(Keys.SLICE.key()).without(Keys.SAVE_TO.key());
    ImageJob job = new ImageJob(image, plain, monitor, true);
    Layers layers = job.layers();
    VolumeLayout layout = layers.layout();
    int colours = layers.isRgb() ? Layers.RGB : 1;
    int first = (stackIndex - 1) * colours;
    for (int layer = first; layer < first + colours; layer += layers.perPlane()) {
      Region target = layers.bounds().with(Axis.Z, layout.depthOf(layer), layers.perPlane());
      Dispatcher.run(job.job().within(layout.volumeOf(layer), target), options.device());
    }
    if (!layers.isRgb() || job.job().operation().resultType().isInteger()) {
      return job.plane(stackIndex - 1).getProcessor();
    }
    ImageProcessor merged = new ColorProcessor(image.getWidth(), image.getHeight());
    for (int colour = 0; colour < colours; colour++) {
      merged.setPixels(colour, (FloatProcessor) job.plane(first + colour).getProcessor());
    }
    return merged;
  }
}
