package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Plugin;

/** The minimum of a window. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Minimum...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class MinimumCommand extends WindowCommand {
  public MinimumCommand() {
    super(Filters.MINIMUM);
  }
}
