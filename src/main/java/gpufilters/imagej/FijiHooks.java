package gpufilters.imagej;

import gpufilters.FilterException;
import gpufilters.filters.Filters;
import gpufilters.imagej.builtin.Acceleration;
import gpufilters.options.FilterKind;
import ij.Executer;
import ij.Menus;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Fiji hands a menu label to the SciJava command of the same name, and runs that on a pool thread.
 * There a macro's current image and its switches are lost. So just before one of our labels runs,
 * it is given back to the PlugIn.
 */
public final class FijiHooks {
  /** The class that plugins.config names. */
  public static final String PLUG_IN = "gpufilters.imagej.MenuCommand";

  private static final AtomicBoolean INSTALLED = new AtomicBoolean();

  private FijiHooks() {}

  public static void install() {
    if (!INSTALLED.getAndSet(true)) {
      Executer.addCommandListener(FijiHooks::reclaim);
      Acceleration.restoreInFiji();
    }
  }

  /** Stops the macro or script whose call has reached a SciJava command in spite of the hooks. */
  public static void refuseStrayCall(FilterKind kind) {
    Failures.report(
        kind.menuLabel(),
        () -> {
          throw new FilterException(
              "Nothing was filtered: GPU Filters did not start with Fiji, so it cannot tell which"
                  + " image a macro means. Restart Fiji. A program that makes its own SciJava"
                  + " context must include SciJavaService.class in it.");
        });
  }

  private static String reclaim(String label) {
    @SuppressWarnings("unchecked")
    Map<String, String> commands = Menus.getCommands();
    for (FilterKind kind : Filters.all()) {
      if (commands != null && kind.menuLabel().equals(label)) {
        commands.put(label, PLUG_IN + "(\"" + kind.shortName() + "\")");
      }
    }
    return label;
  }
}
