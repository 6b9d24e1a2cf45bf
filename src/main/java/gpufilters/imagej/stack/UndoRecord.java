package gpufilters.imagej.stack;

import gpufilters.image.Pixels;
import gpufilters.image.Region;
import ij.Executer;
import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/**
 * What the last {@code in_place} changed besides pixels. ImageJ's Undo brings back only those, and
 * says nothing where it cannot.
 */
final class UndoRecord {
  private static final String UNDO = "Undo";
  private static final AtomicReference<UndoRecord> LAST = new AtomicReference<>();

  static {
    Executer.addCommandListener(UndoRecord::intercept);
  }

  private final WeakReference<ImagePlus> image;
  private final int planes;
  private Region box;

  /** The box as the filter left it; null after a stack. */
  private Object filtered;

  private boolean isUndone;

  private final String earlierInfo;
  private final DisplayRange earlierRange;
  private String laterInfo;
  private DisplayRange laterRange;

  /** Notes the image as it is before the change. */
  UndoRecord(ImagePlus image, int planes) {
    this.image = new WeakReference<>(image);
    this.planes = planes;
    earlierInfo = image.getInfoProperty();
    earlierRange = rangeOf(image);
  }

  /** Notes the changed image, and waits for Undo. */
  void watch(Region changed, Object pixels) {
    ImagePlus target = image.get();
    box = changed;
    filtered = pixels;
    laterInfo = target.getInfoProperty();
    laterRange = rangeOf(target);
    LAST.set(this);
  }

  /** ImageJ tells listeners before a command only, so the Undo is run from here. */
  private static String intercept(String command) {
    UndoRecord last = LAST.get();
    ImagePlus target = last == null ? null : last.image.get();
    if (target == null || target.getProcessor() == null) {
      LAST.compareAndSet(last, null);
      return command;
    }
    if (!UNDO.equals(command)
        || !target.equals(WindowManager.getCurrentImage())
        || !LAST.compareAndSet(last, null)) {
      return command;
    }
    if (last.undo(target)) {
      LAST.compareAndSet(null, last);
    }
    return null;
  }

  /** Returns whether the record still describes the image. */
  private boolean undo(ImagePlus target) {
    boolean canUndo = target.getProcessor().getSnapshotPixels() != null;
    boolean wasFiltered = holdsResult(target);
    new Executer(UNDO).run();
    if (!Objects.equals(isUndone ? earlierInfo : laterInfo, target.getInfoProperty())) {
      return false;
    }
    if (!canUndo && !isUndone) {
      IJ.log(
          (planes > 1 ? "in_place changed " + planes + " planes of " : "in_place changed ")
              + InputImage.quoted(target)
              + ", which Undo cannot bring back. File > Revert opens the saved image again.");
      return false;
    }
    if (wasFiltered != isUndone && holdsResult(target) != wasFiltered) {
      swap(target);
    }
    return true;
  }

  /** Outside a macro, every other Undo is a redo. */
  private void swap(ImagePlus target) {
    isUndone = !isUndone;
    target.setProperty("Info", isUndone ? earlierInfo : laterInfo);
    if (earlierRange.min != laterRange.min || earlierRange.max != laterRange.max) {
      DisplayRange range = isUndone ? earlierRange : laterRange;
      target.setDisplayRange(range.min, range.max);
      target.updateAndDraw();
    }
  }

  private boolean holdsResult(ImagePlus target) {
    boolean fits =
        filtered != null
            && box.x() + box.width() <= target.getWidth()
            && box.y() + box.height() <= target.getHeight();
    Region whole = Region.ofSize(target.getWidth(), target.getHeight(), 1);
    Object pixels = target.getProcessor().getPixels();
    return fits && Objects.deepEquals(filtered, Pixels.crop(pixels, whole, box));
  }

  private static DisplayRange rangeOf(ImagePlus image) {
    return new DisplayRange(image.getDisplayRangeMin(), image.getDisplayRangeMax());
  }
}
