package gpufilters.installed.inside;

import java.lang.reflect.Method;
import java.util.Arrays;

/** Starts Fiji, and only then loads a main class, since that may name ImageJ's types. */
public final class InFiji {
  /** Without it, a real Fiji hands its arguments to any other that is running. */
  public static final String ALONE = "--forbid-single-instance";

  private InFiji() {}

  /** The arguments are the class's name, then its own. */
  public static void main(String[] arguments) {
    try {
      main("net.imagej.Main").invoke(null, (Object) new String[] {ALONE});
      main(arguments[0]).invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
    } catch (ReflectiveOperationException e) {
      e.printStackTrace();
      System.exit(1);
    }
  }

  private static Method main(String className) throws ReflectiveOperationException {
    return Class.forName(className).getMethod("main", String[].class);
  }
}
