package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Plugin;

/** The maximum of a window. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Maximum...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class MaximumCommand extends WindowCommand {
  public MaximumCommand() {
    super(Filters.MAXIMUM);
  }
}
