package gpufilters.imagej.builtin;

import ij.IJ;
import ij.ImagePlus;
import ij.Macro;
import ij.WindowManager;
import ij.plugin.PlugIn;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;

/**
 * The dialog of one of ImageJ's 3D filters. It is private, and so are the sizes that it remembers,
 * which a macro gets for a key that it omits. So it is reached by reflection, not rebuilt.
 */
final class Dialog3D {
  private Dialog3D() {}

  /**
   * Shows the dialog and passes on the image and the three sizes. For an image that we do not
   * handle, or an ImageJ whose private names differ, the whole built-in command runs instead.
   *
   * @param size the end of the sizes' field names
   * @param title what ImageJ's showDialog takes: a title or nothing
   */
  static void run(
      PlugIn builtIn,
      String argument,
      String size,
      BiConsumer<ImagePlus, double[]> filter,
      String... title) {
    ImagePlus image = WindowManager.getCurrentImage();
    if (image == null || !isSupported(image)) {
      builtIn.run(argument);
      return;
    }
    double[] sizes;
    try {
      sizes = ask(builtIn, size, title);
    } catch (InvocationTargetException e) {
      // The message is kept: by it ImageJ knows that a macro was cancelled.
      throw new IllegalStateException(e.getCause().getMessage(), e);
    } catch (ReflectiveOperationException e) {
      builtIn.run(argument);
      return;
    }
    if (sizes != null) {
      image.startTiming();
      try {
        filter.accept(image, sizes);
        IJ.showTime(image, image.getStartTime(), "", image.getStackSize());
      } catch (CancellationException e) {
        IJ.showProgress(1.0);
        Macro.abort();
      }
    }
  }

  /** ImageJ refuses a composite image with one plane per channel. */
  private static boolean isSupported(ImagePlus image) {
    return !image.getStack().isVirtual()
        && !(image.isComposite() && image.getNChannels() == image.getStackSize());
  }

  /** Returns null on Cancel. */
  private static double[] ask(PlugIn builtIn, String size, String[] title)
      throws ReflectiveOperationException {
    Class<?>[] types = new Class<?>[title.length];
    Arrays.fill(types, String.class);
    Method showDialog = builtIn.getClass().getDeclaredMethod("showDialog", types);
    showDialog.setAccessible(true);
    Field[] fields = new Field[3];
    for (int axis = 0; axis < 3; axis++) {
      fields[axis] = builtIn.getClass().getDeclaredField("xyz".charAt(axis) + size);
      fields[axis].setAccessible(true);
    }
    if (!(Boolean) showDialog.invoke(builtIn, (Object[]) title)) {
      return null;
    }
    return new double[] {
      fields[0].getDouble(null), fields[1].getDouble(null), fields[2].getDouble(null)
    };
  }
}
