package gpufilters.imagej.builtin;

import gpufilters.imagej.stack.SparePlanes;
import gpufilters.options.Options;
import ij.ImagePlus;
import ij.Prefs;
import ij.gui.Roi;
import ij.plugin.filter.ExtendedPlugInFilter;
import ij.plugin.filter.PlugInFilter;
import ij.process.ColorProcessor;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import ij.process.IntProcessor;
import java.awt.Rectangle;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * One run of a 2D command. ImageJ's runner hands it one plane after another, and sees to Undo and
 * the display. For a stack, the first of those calls filters them all.
 */
final class PlaneShortcut {
  static final String LACKS_RANGE = "It sets the missing display range halfway through the filter.";
  static final String IN_SELECTION = "Its result in a selection depends on where that lies.";

  /** The outcome of each trial so far, since a preview can try many values. */
  private final Map<String, Boolean> verdicts = new ConcurrentHashMap<>();

  private final Thread runner = Thread.currentThread();
  private final Shortcut shortcut;
  private ImagePlus image;
  private boolean wantsStack;

  /** Whether the runner will filter one plane, and keep it for Undo. */
  private boolean wantsPlane;

  /** Null unless the runner has begun on a stack in memory. */
  private volatile List<Object> stack;

  /** The arrays of that stack which ImageJ need not filter; null until its job has run. */
  private Set<Object> done;

  PlaneShortcut(String label) {
    shortcut = new Shortcut(label);
  }

  Outcomes outcomes() {
    return shortcut.outcomes;
  }

  /** Hears the flags that the dialog has ended with, and returns those for the runner. */
  int plan(ImagePlus target, int flags) {
    image = target;
    wantsStack =
        (flags & PlugInFilter.DONE) == 0
            && (flags & PlugInFilter.DOES_STACKS) != 0
            && target.getStackSize() > 1
            && !target.getStack().isVirtual();
    int noSnapshot = PlugInFilter.DONE | PlugInFilter.NO_UNDO | PlugInFilter.NO_CHANGES;
    wantsPlane =
        (flags & noSnapshot) == 0
            && ((flags & PlugInFilter.DOES_STACKS) == 0 || target.getStackSize() == 1);
    return wantsStack ? flags & ~ExtendedPlugInFilter.KEEP_PREVIEW : flags;
  }

  /** Says that the runner begins. A preview's does so too, on another thread. */
  void begin() {
    if (wantsStack && Thread.currentThread().equals(runner)) {
      List<Object> planes = Shortcut.planesOf(image.getStack());
      // An array that is in the stack twice is filtered twice.
      stack = Shortcut.identitySet(planes).size() == planes.size() ? planes : null;
    } else if (wantsPlane && Thread.currentThread().equals(runner)) {
      SparePlanes.prepareUndo(image.getProcessor());
    }
  }

  boolean wantsStack() {
    return wantsStack;
  }

  boolean isOnStack() {
    return stack != null;
  }

  /** Whether the dialog has ended on pixels that are likely to be ours. If not, that is noted. */
  boolean looksPromising(Work work) {
    Rectangle area = bounds(image.getProcessor());
    Roi selection = image.getRoi();
    if (selection != null && selection.isArea()) {
      area = area.intersection(selection.getBounds());
    }
    List<Object> shown = Collections.singletonList(image.getProcessor().getPixels());
    return shortcut.isWorthwhile(
            (long) area.width * area.height * (wantsStack ? image.getStackSize() : 1))
        && shortcut.admitted(
                work, wantsStack ? Digits.NONE : Digits.ofAll(shown, work::needsLastDigits))
            != null;
  }

  /**
   * Filters a plane's selection in place, by our engines or else by ImageJ's own code for the same.
   */
  void filter(ImageProcessor plane, Work work, Consumer<ImageProcessor> builtIn) {
    if (!takes(plane, work, builtIn)) {
      builtIn.accept(plane);
    }
  }

  /**
   * For filters that ImageJ runs on a 32-bit copy. Its way back from that copy fixes the display
   * range, which decides the result of a later conversion to 8 bits, so that is done here too. The
   * processors of a stack are thrown away with their ranges.
   */
  void filterLikeFloat(ImageProcessor plane, Work work, Consumer<ImageProcessor> builtIn) {
    if (plane instanceof ColorProcessor || isOnStack()) {
      filter(plane, work, builtIn);
    } else if (plane instanceof FloatProcessor) {
      filter(plane, work, builtIn);
      plane.setMinAndMax(plane.getMin(), plane.getMax());
    } else {
      double min = plane.getMin();
      double max = plane.getMax();
      // For ImageJ, a range of 0 to 0 is a request to find one.
      if (outcomes().holds(max != 0, LACKS_RANGE) && takes(plane, work, builtIn)) {
        plane.setMinAndMax(min, max);
      } else {
        builtIn.accept(plane);
      }
    }
  }

  private boolean takes(ImageProcessor plane, Work work, Consumer<ImageProcessor> builtIn) {
    if (!isOnStack()) {
      return !overwrite(Collections.singletonList(plane.getPixels()), plane, work, builtIn)
          .isEmpty();
    }
    synchronized (this) {
      if (done == null) {
        // Should the job throw, the runner's other threads must not filter a plane again.
        done = Shortcut.identitySet(stack);
        done = Shortcut.identitySet(overwrite(stack, plane, work, builtIn));
      }
      return done.contains(plane.getPixels());
    }
  }

  private List<Object> overwrite(
      List<Object> planes, ImageProcessor like, Work work, Consumer<ImageProcessor> builtIn) {
    Rectangle area = like.getRoi();
    boolean suits =
        shortcut.isWorthwhile((long) area.width * area.height * planes.size())
            && outcomes().holds(!(like instanceof IntProcessor), "The pixels are 32-bit integers.")
            && (!Trial.isNeeded() || agrees(like, work, builtIn));
    return suits
        ? shortcut.overwrite(planes, like, work, () -> undo(like))
        : Collections.emptyList();
  }

  private boolean undo(ImageProcessor plane) {
    boolean hasSnapshot = !isOnStack() && !Prefs.disableUndo && plane.getSnapshotPixels() != null;
    if (hasSnapshot) {
      plane.reset();
    }
    return hasSnapshot;
  }

  private boolean agrees(ImageProcessor like, Work work, Consumer<ImageProcessor> builtIn) {
    Options options = shortcut.admitted(work, Digits.NONE);
    Consumer<ImageProcessor> ours =
        sample ->
            Shortcut.forSamples()
                .overwrite(
                    Collections.singletonList(sample.getPixels()), sample, work, () -> false);
    return options != null
        && verdicts.computeIfAbsent(
            like.getBitDepth() + " " + options,
            key -> Trial.agreeOnPlane(like, ours, builtIn, outcomes()));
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

  private static Rectangle bounds(ImageProcessor plane) {
    return new Rectangle(plane.getWidth(), plane.getHeight());
  }
}
