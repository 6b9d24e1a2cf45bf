package gpufilters.imglib2;

import gpufilters.FilterException;
import java.beans.Expression;

/** Reaches classes of ImageJ2 and PyImageJ by name. Maven Central has none to compile against. */
final class Foreign {
  private Foreign() {}

  /** The class of this name as the object's own code would see it, or null. */
  static Class<?> type(String name, Object beside) {
    try {
      return Class.forName(name, false, beside.getClass().getClassLoader());
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  static boolean isA(Object object, String typeName) {
    Class<?> type = object == null ? null : type(typeName, object);
    return type != null && type.isInstance(object);
  }

  /** Calls a public method, or with a class and "new" a constructor. */
  static Object call(Object target, String method, Object... arguments) {
    try {
      return new Expression(target, method, arguments).getValue();
    } catch (Exception e) {
      throw new FilterException(
          "This ImageJ2 image cannot be used (" + method + ": " + e + "). Pass an ImagePlus.", e);
    }
  }
}
