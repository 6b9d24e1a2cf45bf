package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Plugin;

/** A minimum, then a maximum. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Opening...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class OpeningCommand extends WindowCommand {
  public OpeningCommand() {
    super(Filters.OPENING);
  }
}
