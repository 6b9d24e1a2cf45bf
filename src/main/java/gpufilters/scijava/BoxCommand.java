package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Plugin;

/** The mean of a window. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Box...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class BoxCommand extends WindowCommand {
  public BoxCommand() {
    super(Filters.BOX);
  }
}
