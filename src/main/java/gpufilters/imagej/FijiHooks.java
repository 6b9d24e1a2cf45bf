package gpufilters.imagej;

import gpufilters.imagej.builtin.Acceleration;
import gpufilters.options.FilterKind;
import ij.Executer;
import ij.Menus;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Fiji hands a menu label to the SciJava command of the same name, and runs that on a pool thread.
 * There a macro's current image is lost and an error does not stop the macro. So just before one of
 * our labels runs, it is given back to the PlugIn.
 */
public final class FijiHooks {
  private static final AtomicBoolean INSTALLED = new AtomicBoolean();

  private FijiHooks() {}

  public static void install() {
    if (!INSTALLED.getAndSet(true)) {
      Executer.addCommandListener(FijiHooks::reclaim);
      Acceleration.restoreInFiji();
    }
  }

  private static String reclaim(String label) {
    @SuppressWarnings("unchecked")
    Map<String, String> commands = Menus.getCommands();
    for (FilterKind kind : FilterKind.values()) {
      if (commands != null && kind.menuLabel().equals(label)) {
        commands.put(label, MenuCommand.class.getName() + "(\"" + kind.shortName() + "\")");
      }
    }
    return label;
  }
}
