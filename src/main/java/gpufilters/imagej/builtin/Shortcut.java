package gpufilters.imagej.builtin;

import gpufilters.Filter;
import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.imagej.Notices;
import gpufilters.options.FilterKind;
import gpufilters.options.Options;
import gpufilters.storage.ImageFilter;
import ij.IJ;
import ij.ImagePlus;
import ij.ImageStack;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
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
   * Returns the filtered planes as new arrays, or null if ImageJ must do the work.
   *
   * @throws CancellationException on Esc, or when a preview's thread is interrupted
   */
  List<Object> filter(int width, int height, List<Object> planes, Supplier<Filter> filter) {
    // An Esc left over from earlier would cancel us, where some of ImageJ's filters carry on.
    if ((this == ON_DEVICE && (long) width * height * planes.size() < FEWEST_PIXELS)
        || IJ.escapePressed()
        || !planes.parallelStream().allMatch(Shortcut::isOrdinary)) {
      return null;
    }
    ImageStack stack = new ImageStack(width, height);
    for (Object pixels : planes) {
      stack.addSlice(null, pixels);
    }
    try {
      ImagePlus bare = new ImagePlus("", stack);
      if (bare.getBitDepth() != 24) {
        // Any range will do: without one, ImageJ would search the pixels for it.
        bare.getProcessor().setMinAndMax(0, 255);
      }
      Filter wanted = this == ON_DEVICE ? filter.get() : filter.get().device("java");
      Options options = Options.parse(FilterKind.named(wanted.name()), wanted.options());
      ImageStack result = ImageFilter.run(bare, options, monitor(planes.size() > 1)).getStack();
      TAKEN.addAndGet(this == ON_DEVICE ? 1 : 0);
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
    return new Monitor() {
      @Override
      public void progress(double fraction) {
        if (showsProgress) {
          IJ.showProgress(fraction);
        }
      }

      @Override
      public void notice(String message) {
        Notices.besideLog(message);
      }

      @Override
      public boolean isCancelled() {
        return IJ.escapePressed();
      }
    };
  }
}
