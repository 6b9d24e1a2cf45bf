package gpufilters.imagej.builtin;

import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.imagej.Notices;
import gpufilters.imagej.stack.ImageFilter;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import ij.IJ;
import ij.ImagePlus;
import ij.ImageStack;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

/** Gives bare pixel arrays to our engines, or declines so that ImageJ's own code can run. */
enum Shortcut {
  /** The user's images, on the saved device. */
  ON_DEVICE,

  /** A {@link Trial}'s samples, however small, in Java: every engine gives the same pixels. */
  ON_SAMPLES;

  /** Below this many pixels, handing a job over costs more than it saves. */
  static final int FEWEST_PIXELS = 256 * 256;

  /**
   * Engines may differ from ImageJ in subnormal numbers, the sign of zero and the bits of a NaN.
   * Values of a size in this range cannot lead to any of those.
   */
  private static final float SMALLEST_VALUE = 1e-12f;

  private static final float LARGEST_VALUE = 1e30f;

  private static final AtomicLong TAKEN = new AtomicLong();
  private static final AtomicReference<String> LAST_FAILURE = new AtomicReference<>();

  static long timesTaken() {
    return TAKEN.get();
  }

  /**
   * Returns the filtered planes as new arrays, or null if ImageJ must do the work. The planes form
   * volumes of one depth, with the channels interleaved.
   *
   * @throws CancellationException on Esc, or when a preview's thread is interrupted
   */
  List<Object> filter(ImageStack input, int channels, int depth, Supplier<Options> filter) {
    List<Object> planes = planesOf(input);
    int volumes = planes.size() / depth;
    // An Esc left over from earlier would cancel us, where some of ImageJ's filters carry on.
    if ((this == ON_DEVICE && (long) input.getWidth() * input.getHeight() * depth < FEWEST_PIXELS)
        || IJ.escapePressed()
        || !planes.parallelStream().allMatch(Shortcut::isOrdinary)) {
      return null;
    }
    ImageStack stack = new ImageStack(input.getWidth(), input.getHeight());
    planes.forEach(pixels -> stack.addSlice(null, pixels));
    try {
      ImagePlus bare = new ImagePlus("", stack);
      // Volumes of one plane must not be taken for a time-lapse.
      bare.setDimensions(
          depth == 1 ? volumes : channels, depth, depth == 1 ? 1 : volumes / channels);
      if (bare.getBitDepth() != 24) {
        // Any range will do: without one, ImageJ would search the pixels for it.
        bare.getProcessor().setMinAndMax(0, 255);
      }
      Options options = filter.get().with(Keys.DEVICE, this == ON_DEVICE ? null : "java");
      ImageStack result = ImageFilter.run(bare, options, monitor(planes.size() > 1)).getStack();
      TAKEN.addAndGet(this == ON_DEVICE ? volumes : 0);
      return planesOf(result);
    } catch (FilterException | OutOfMemoryError e) {
      declined(String.valueOf(e.getMessage()));
      return null;
    }
  }

  /** Says why ImageJ does the work, but not for each plane again. */
  static void declined(String reason) {
    if (!reason.equals(LAST_FAILURE.getAndSet(reason))) {
      Notices.besideLog("ImageJ's own filter ran. " + reason);
    }
  }

  static List<Object> planesOf(ImageStack stack) {
    return Arrays.asList(stack.getImageArray()).subList(0, stack.size());
  }

  private static boolean isOrdinary(Object pixels) {
    if (pixels instanceof float[]) {
      for (float value : (float[]) pixels) {
        float size = Math.abs(value);
        if (!(size >= SMALLEST_VALUE && size <= LARGEST_VALUE)
            && Float.floatToRawIntBits(value) != 0) {
          return false;
        }
      }
    }
    return true;
  }

  private static Monitor monitor(boolean showsProgress) {
    DoubleConsumer bar = showsProgress ? IJ::showProgress : fraction -> {};
    return Monitor.of(bar, IJ::escapePressed, Notices::besideLog);
  }
}
