package gpufilters.imagej.builtin;

import ij.IJ;
import ij.ImagePlus;
import ij.Macro;
import ij.WindowManager;
import ij.plugin.PlugIn;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;

/**
 * One of ImageJ's 3D filters, with our engines under its dialog. That is private, and so are the
 * values that it remembers, which a macro gets for a key that it omits. So it is reached by
 * reflection, not rebuilt. Where the private names are not those we know, the whole command is
 * ImageJ's.
 */
abstract class Command3D implements PlugIn {
  private static final String UNKNOWN = "This version's dialog is not the one that we know.";

  private final PlugIn builtIn;
  private final String size;
  private final Map<String, Field> values = new HashMap<>();

  /** The size is the end of the names of the three sizes' fields. */
  Command3D(PlugIn builtIn, String size) {
    this.builtIn = builtIn;
    this.size = size;
    for (Field field : builtIn.getClass().getDeclaredFields()) {
      if (!Modifier.isFinal(field.getModifiers()) && !field.isSynthetic()) {
        field.setAccessible(true);
        values.put(field.getName(), field);
      }
    }
  }

  abstract String label(String argument);

  /** Shows ImageJ's dialog, and returns false on Cancel. */
  abstract boolean ask(String argument) throws ReflectiveOperationException;

  /** Whether ImageJ answers this image with an error message. */
  boolean isRefused(ImagePlus image) {
    return image.isComposite() && image.getNChannels() == image.getStackSize();
  }

  /** Does ImageJ's work in place, or returns false having changed nothing. */
  abstract boolean filter(ImagePlus image, double[] sizes, Shortcut engines);

  abstract void filterByImageJ(ImagePlus image, double[] sizes);

  @Override
  public final void run(String argument) {
    ImagePlus image = WindowManager.getCurrentImage();
    Shortcut shortcut = new Shortcut(label(argument));
    if (image == null
        || isRefused(image)
        || !shortcut.outcomes.holds(!image.getStack().isVirtual(), "The stack is virtual.")
        || !shortcut.outcomes.holds(knowsValues(), UNKNOWN)) {
      builtIn.run(argument);
      return;
    }
    try {
      if (!ask(argument)) {
        return;
      }
    } catch (ReflectiveOperationException e) {
      shortcut.outcomes.stayed(UNKNOWN);
      builtIn.run(argument);
      return;
    }
    image.startTiming();
    try {
      filterEitherWay(shortcut, image, new double[] {size('x'), size('y'), size('z')});
      IJ.showTime(image, image.getStartTime(), "", image.getStackSize());
    } catch (CancellationException e) {
      IJ.showProgress(1.0);
      Macro.abort();
    }
  }

  private void filterEitherWay(Shortcut shortcut, ImagePlus image, double[] sizes) {
    boolean trusted =
        !Trial.isNeeded()
            || Trial.agreeOnStack(
                image,
                sample -> filterWith(Shortcut.forSamples(), sample, sizes),
                sample -> filterByImageJ(sample, sizes),
                shortcut.outcomes);
    if (trusted) {
      filterWith(shortcut, image, sizes);
    } else {
      filterByImageJ(image, sizes);
    }
  }

  private void filterWith(Shortcut engines, ImagePlus image, double[] sizes) {
    if (!filter(image, sizes, engines)) {
      filterByImageJ(image, sizes);
    }
  }

  /** A field that we have not seen may be a new switch. */
  private boolean knowsValues() {
    return values.keySet().stream().filter(name -> name.matches("[xyz]" + size)).count() == 3
        && values.keySet().stream()
            .allMatch(name -> name.matches("[xyz]" + size + "|doAllChs|doAllFrms"));
  }

  private double size(char axis) {
    return ((Number) value(axis + size)).doubleValue();
  }

  /** What ImageJ holds in a field, or null if this version lacks it. */
  final Object value(String name) {
    try {
      return values.containsKey(name) ? values.get(name).get(builtIn) : null;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  final Method method(String name, Class<?>... types) throws NoSuchMethodException {
    Method method = builtIn.getClass().getDeclaredMethod(name, types);
    method.setAccessible(true);
    return method;
  }

  final Object invoke(Method method, Object... arguments) {
    try {
      return method.invoke(builtIn, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      // The message is kept: by it ImageJ knows that a macro was cancelled.
      throw new IllegalStateException(e.getCause().getMessage(), e.getCause());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
