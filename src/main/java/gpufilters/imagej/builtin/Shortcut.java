package gpufilters.imagej.builtin;

import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.imagej.Notices;
import gpufilters.imagej.stack.ImageFilter;
import gpufilters.imagej.stack.Overwrite;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import ij.IJ;
import ij.ImagePlus;
import ij.ImageStack;
import ij.process.ImageProcessor;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;

/** Gives bare pixel arrays to our engines, or declines so that ImageJ's own code can run. */
final class Shortcut {
  /** Below this many pixels, handing a job over costs more than it saves. */
  private static final int FEWEST_PIXELS = 256 * 256;

  final Outcomes outcomes;

  /** A {@link Trial}'s samples, however small, run in Java: every engine gives the same pixels. */
  private final boolean isTrial;

  /** For the user's images, on the saved device. */
  Shortcut(String label) {
    this(label, false);
  }

  private Shortcut(String label, boolean isTrial) {
    outcomes = new Outcomes(label, !isTrial);
    this.isTrial = isTrial;
  }

  static Shortcut forSamples() {
    return new Shortcut("", true);
  }

  /** Whether so many pixels gain from our engines. If not, that is noted. */
  boolean isWorthwhile(long pixels) {
    return outcomes.holds(
            isTrial || pixels >= FEWEST_PIXELS, "It is just as fast on so few pixels.")
        && outcomes.isFreeOfEsc();
  }

  /** The filter for such pixels, or null with the reason noted. */
  Options admitted(Work work, Digits digits) {
    try {
      digits.checkOrdinary();
      return work.on(digits).with(Keys.DEVICE, isTrial ? "java" : null).check();
    } catch (Declined e) {
      outcomes.stayed(e.getMessage());
      return null;
    } catch (FilterException e) {
      outcomes.failed(e.getMessage());
      return null;
    }
  }

  private Options admitted(ImageStack input, Work work) {
    return isWorthwhile((long) input.getWidth() * input.getHeight() * input.size())
        ? admitted(work, Digits.ofAll(planesOf(input), work::needsLastDigits))
        : null;
  }

  /** Whether each plane is an array in memory, and no other plane's. If not, that is noted. */
  boolean hasOwnArrays(ImageStack stack) {
    return outcomes.holds(!stack.isVirtual(), "The stack is virtual.")
        && outcomes.holds(
            identitySet(planesOf(stack)).size() == stack.size(), "A plane is in the stack twice.");
  }

  /**
   * Returns the filtered planes as new arrays, or null if ImageJ must do the work. The planes form
   * volumes of one depth, with the channels interleaved.
   *
   * @throws CancellationException on Esc
   */
  List<Object> filter(ImageStack input, int channels, int depth, Work work) {
    Options options = admitted(input, work);
    if (options == null) {
      return null;
    }
    try {
      ImagePlus result =
          ImageFilter.run(
              volumes(input, channels, depth),
              options,
              monitor(input.size() > 1),
              device -> outcomes.ranOn(device, input.size() / depth));
      return planesOf(result.getStack());
    } catch (FilterException | OutOfMemoryError e) {
      outcomes.failed(String.valueOf(e.getMessage()));
      return null;
    }
  }

  /**
   * Filters such volumes in place, or returns false having changed nothing. Once a pixel has
   * changed it carries on to the end, as ImageJ does.
   *
   * @throws CancellationException on an earlier Esc
   */
  boolean overwrite(ImageStack input, int channels, int depth, Work work) {
    Options options = hasOwnArrays(input) ? admitted(input, work) : null;
    if (options == null) {
      return false;
    }
    Overwrite job = null;
    try {
      Rectangle all = new Rectangle(input.getWidth(), input.getHeight());
      job = new Overwrite(volumes(input, channels, depth), all, null, options);
      outcomes.ranOn(job.runWhole(monitor(input.size() > 1)), input.size() / depth);
      return true;
    } catch (FilterException | OutOfMemoryError e) {
      if (job != null && job.hasChanged()) {
        throw e;
      }
      outcomes.failed(String.valueOf(e.getMessage()));
      return false;
    }
  }

  /**
   * Filters planes in place as one job, each like this one and within its selection. Returns those
   * that ImageJ need not filter. After Esc that is all of them: its runner stops too.
   *
   * @param undo takes back a job that was stopped, if it can
   */
  List<Object> overwrite(List<Object> all, ImageProcessor like, Work work, BooleanSupplier undo) {
    List<Object> planes = new ArrayList<>();
    Options options = admitPlanes(all, work, planes);
    if (options == null) {
      return planes;
    }
    Overwrite job = null;
    try {
      job =
          new Overwrite(
              bare(planes, like.getWidth(), like.getHeight()),
              like.getRoi(),
              like.getMask(),
              options);
      outcomes.ranOn(job.run(monitor(planes.size() > 1)), planes.size());
      return planes;
    } catch (CancellationException e) {
      // ImageJ resets the plane of a preview that it interrupts.
      if (job != null && !Thread.currentThread().isInterrupted() && !undo.getAsBoolean()) {
        job.completeStartedPlanes();
      }
      return all;
    } catch (FilterException | OutOfMemoryError e) {
      outcomes.failed(String.valueOf(e.getMessage()));
      return job == null ? Collections.emptyList() : changedBy(job, planes);
    }
  }

  private static List<Object> changedBy(Overwrite job, List<Object> planes) {
    job.completeStartedPlanes();
    List<Object> changed = new ArrayList<>();
    for (int i = 0; i < planes.size(); i++) {
      if (job.hasChanged(i)) {
        changed.add(planes.get(i));
      }
    }
    return changed;
  }

  /** Adds the planes that one filter suits to a list, and returns that filter, or null. */
  private Options admitPlanes(List<Object> all, Work work, List<Object> admitted) {
    Digits[] each = Digits.ofEach(all, work::needsLastDigits);
    Options options = admitted(work, Digits.union(each));
    if (options != null) {
      admitted.addAll(all);
      return options;
    }
    Digits soFar = Digits.NONE;
    for (int i = 0; i < each.length && all.get(i) instanceof float[]; i++) {
      Options wider = admitted(work, soFar.with(each[i]));
      if (wider != null) {
        options = wider;
        soFar = soFar.with(each[i]);
        admitted.add(all.get(i));
      }
    }
    return options;
  }

  private static ImagePlus volumes(ImageStack input, int channels, int depth) {
    ImagePlus bare = bare(planesOf(input), input.getWidth(), input.getHeight());
    int volumes = input.size() / depth;
    // Volumes of one plane must not be taken for a time-lapse.
    bare.setDimensions(depth == 1 ? volumes : channels, depth, depth == 1 ? 1 : volumes / channels);
    return bare;
  }

  private static ImagePlus bare(List<Object> planes, int width, int height) {
    ImageStack stack = new ImageStack(width, height);
    planes.forEach(pixels -> stack.addSlice(null, pixels));
    ImagePlus bare = new ImagePlus("", stack);
    if (bare.getBitDepth() != 24) {
      // Any range will do: without one, ImageJ would search the pixels for it.
      bare.getProcessor().setMinAndMax(0, 255);
    }
    return bare;
  }

  static List<Object> planesOf(ImageStack stack) {
    return Arrays.asList(stack.getImageArray()).subList(0, stack.size());
  }

  static Set<Object> identitySet(List<Object> arrays) {
    Set<Object> set = Collections.newSetFromMap(new IdentityHashMap<>());
    set.addAll(arrays);
    return set;
  }

  static Monitor monitor(boolean showsProgress) {
    DoubleConsumer bar = showsProgress ? IJ::showProgress : fraction -> {};
    return Monitor.of(bar, IJ::escapePressed, Notices::besideLog);
  }
}
