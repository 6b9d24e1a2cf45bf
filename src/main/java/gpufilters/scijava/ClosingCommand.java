package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Plugin;

/** A maximum, then a minimum. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Closing...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class ClosingCommand extends WindowCommand {
  public ClosingCommand() {
    super(Filters.CLOSING);
  }
}
