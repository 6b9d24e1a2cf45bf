package gpufilters.imagej.builtin;

import gpufilters.FilterException;
import gpufilters.image.Pixels;
import gpufilters.image.Region;
import gpufilters.options.Options;
import ij.ImagePlus;
import ij.ImageStack;
import ij.gui.Roi;
import ij.plugin.filter.ExtendedPlugInFilter;
import ij.plugin.filter.PlugInFilter;
import ij.process.ColorProcessor;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import ij.process.IntProcessor;
import java.awt.Rectangle;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Filters the selection's rectangle of one plane in place, as ImageJ's 2D filters do. ImageJ's
 * runner sees to the selection's shape, the other planes and Undo. Each method returns false,
 * having changed nothing, if ImageJ must do the work.
 */
final class PlaneShortcut {
  /** The outcome of each trial so far, since one run of a command can have many planes. */
  private final Map<String, Boolean> verdicts = new ConcurrentHashMap<>();

  /**
   * @param reach how far beyond the rectangle the filter reads
   * @param builtIn ImageJ's own code for the same
   */
  boolean filter(
      ImageProcessor plane, int reach, Supplier<Options> filter, Consumer<ImageProcessor> builtIn) {
    return suits(plane, filter, builtIn) && run(Shortcut.ON_DEVICE, plane, reach, filter, () -> {});
  }

  private boolean suits(
      ImageProcessor plane, Supplier<Options> filter, Consumer<ImageProcessor> builtIn) {
    Rectangle target = plane.getRoi();
    if ((long) target.width * target.height < Shortcut.FEWEST_PIXELS
        || plane instanceof IntProcessor) {
      return false;
    }
    try {
      return !Trial.isNeeded()
          || verdicts.computeIfAbsent(
              plane.getBitDepth() + " " + filter.get(),
              key ->
                  Trial.agreeOnPlane(
                      plane.getBitDepth(),
                      sample -> run(Shortcut.ON_SAMPLES, sample, 0, filter, () -> {}),
                      builtIn));
    } catch (FilterException e) {
      Shortcut.declined(e.getMessage());
      return false;
    }
  }

  private static boolean run(
      Shortcut engines,
      ImageProcessor plane,
      int reach,
      Supplier<Options> filter,
      Runnable beforeWriting) {
    Rectangle target = plane.getRoi();
    Rectangle area = new Rectangle(target);
    area.grow(reach, reach);
    area = area.intersection(bounds(plane));
    Region box = new Region(area.x, area.y, 0, area.width, area.height, 1);
    Region part = new Region(target.x, target.y, 0, target.width, target.height, 1);
    Region whole = Region.ofSize(plane.getWidth(), plane.getHeight(), 1);
    Object input =
        box.equals(whole) ? plane.getPixels() : Pixels.crop(plane.getPixels(), whole, box);
    try {
      ImageStack stack = new ImageStack(area.width, area.height);
      stack.addSlice(null, input);
      List<Object> output = engines.filter(stack, 1, 1, filter);
      if (output == null) {
        return false;
      }
      beforeWriting.run();
      Pixels.copy(output.get(0), box, plane.getPixels(), whole, part);
    } catch (CancellationException e) {
      // The plane stays as it was. ImageJ's runner sees the same signal and stops too.
    }
    return true;
  }

  /**
   * For filters that ImageJ runs on a 32-bit copy. Its way back from that copy fixes the display
   * range, which decides the result of a later conversion to 8 bits, so that is done here too.
   */
  boolean filterLikeFloat(
      ImageProcessor plane, int reach, Supplier<Options> filter, Consumer<ImageProcessor> builtIn) {
    if (plane instanceof ColorProcessor) {
      return filter(plane, reach, filter, builtIn);
    }
    Runnable fixRange = () -> plane.setMinAndMax(plane.getMin(), plane.getMax());
    if (plane instanceof FloatProcessor) {
      boolean filtered = filter(plane, reach, filter, builtIn);
      if (filtered) {
        fixRange.run();
      }
      return filtered;
    }
    // For ImageJ, a range of 0 to 0 is a request to find one.
    return plane.getMax() != 0
        && suits(plane, filter, builtIn)
        && run(Shortcut.ON_DEVICE, plane, reach, filter, fixRange);
  }

  /** The flags with which ImageJ's runner hands over whole planes in their own type. */
  static int withoutConversion(int flags) {
    int unwanted =
        PlugInFilter.CONVERT_TO_FLOAT | PlugInFilter.SNAPSHOT | PlugInFilter.PARALLELIZE_IMAGES;
    // A preview may still be running with the old flags.
    return flags & ~unwanted & ~ExtendedPlugInFilter.KEEP_PREVIEW;
  }

  /** Does what the runner would have done with the flags that {@link #withoutConversion} drops. */
  static void runOnFloats(ImageProcessor plane, Consumer<FloatProcessor> builtIn) {
    for (int colour = 0; colour < plane.getNChannels(); colour++) {
      FloatProcessor floats = plane.toFloat(colour, null);
      floats.snapshot();
      builtIn.accept(floats);
      if (!(plane instanceof FloatProcessor)) {
        plane.setPixels(colour, floats);
      }
    }
  }

  static boolean isWhole(ImageProcessor plane) {
    return plane.getRoi().equals(bounds(plane));
  }

  /** Whether the image, or its selection, is large enough to gain from the shortcut. */
  static boolean isLarge(ImagePlus image) {
    Rectangle area = bounds(image.getProcessor());
    Roi selection = image.getRoi();
    if (selection != null && selection.isArea()) {
      area = area.intersection(selection.getBounds());
    }
    return (long) area.width * area.height >= Shortcut.FEWEST_PIXELS;
  }

  private static Rectangle bounds(ImageProcessor plane) {
    return new Rectangle(plane.getWidth(), plane.getHeight());
  }
}
