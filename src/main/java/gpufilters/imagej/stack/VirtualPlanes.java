package gpufilters.imagej.stack;

import gpufilters.FilterException;
import ij.ImageStack;
import ij.VirtualStack;
import ij.io.FileInfo;
import ij.io.FileOpener;
import ij.plugin.FileInfoVirtualStack;
import ij.plugin.ListVirtualStack;
import ij.process.ImageProcessor;
import java.io.File;
import java.lang.reflect.Field;

/**
 * Reads a virtual stack's planes, counted from 1. In place of one that they cannot read, ImageJ's
 * stacks hand over zeros or a picture of an error message, so their files are checked first.
 */
final class VirtualPlanes {
  private final ImageStack stack;
  private final int bitDepth;
  private final String title;

  /** That of the first file of a sequence, which the user may have asked ImageJ to convert. */
  private int storedBitDepth;

  private final int size;

  VirtualPlanes(ImageStack stack, int bitDepth, String title) {
    this.stack = stack;
    this.bitDepth = bitDepth;
    this.title = title;
    size = stack.size();
  }

  Object read(int n) {
    if (stack.size() != size) {
      throw new FilterException(title + " has lost or gained planes meanwhile. Filter it again.");
    }
    check(n);
    ImageProcessor plane;
    try {
      synchronized (stack) {
        FileInfo place = placeOf(n);
        boolean isPlain = place != null && place.fileType != FileInfo.RGB48;
        // The stack would turn the opener's null into zeros.
        plane = isPlain ? new FileOpener(place).openProcessor() : stack.getProcessor(n);
      }
    } catch (RuntimeException e) {
      throw new FilterException(name(n) + " cannot be read (" + e + "). Check its file.", e);
    }
    if (plane == null
        || plane.getBitDepth() != bitDepth
        || plane.getWidth() != stack.getWidth()
        || plane.getHeight() != stack.getHeight()) {
      throw new FilterException(
          name(n) + " is unreadable, or differs from the others in size or type. Check its file.");
    }
    // Other plugins' stacks may fill one array again and again.
    return stack.getClass().getName().startsWith("ij.") ? plane.getPixels() : plane.getPixelsCopy();
  }

  /** Refuses a plane whose file is missing, cut short or unlike the others. */
  void check(int n) {
    FileInfo place = placeOf(n);
    if (place != null) {
      PlaneFile.checkHolds(place, name(n));
      return;
    }
    File file = fileOf(n);
    if (file == null) {
      return;
    }
    PlaneFile found = new PlaneFile(file, name(n));
    found.checkSize(stack.getWidth(), stack.getHeight());
    if (found.bitDepth() != bitDepth) {
      if (storedBitDepth == 0) {
        storedBitDepth = new PlaneFile(fileOf(1), name(1)).bitDepth();
      }
      found.checkBitDepth(storedBitDepth);
    }
  }

  private String name(int n) {
    return "Plane " + n + " of " + title;
  }

  /** Where a plane of a TIFF or raw virtual stack lies; null for other stacks. */
  private FileInfo placeOf(int n) {
    if (stack.getClass() != FileInfoVirtualStack.class) {
      return null;
    }
    FileInfo place = (FileInfo) ((FileInfo[]) field("info"))[translate(n) - 1].clone();
    place.nImages = 1;
    return place;
  }

  /** The file of a plane that has one to itself; otherwise null. */
  private File fileOf(int n) {
    if (stack.getClass() == ListVirtualStack.class) {
      String entry = ((String[]) field("list"))[n - 1];
      return entry.contains("://") ? null : new File(entry);
    }
    if (stack.getClass() != VirtualStack.class && !(stack instanceof SavedStack)) {
      return null;
    }
    VirtualStack files = (VirtualStack) stack;
    String folder = files.getDirectory();
    return folder == null ? null : new File(folder + files.getFileName(translate(n)));
  }

  private int translate(int n) {
    return ((VirtualStack) stack).translate(n);
  }

  private Object field(String name) {
    try {
      Field field = stack.getClass().getDeclaredField(name);
      field.setAccessible(true);
      return field.get(stack);
    } catch (ReflectiveOperationException e) {
      throw new FilterException(
          "This ImageJ does not tell where the planes of "
              + title
              + " lie. Open it as an ordinary stack, or update GPU Filters.",
          e);
    }
  }
}
