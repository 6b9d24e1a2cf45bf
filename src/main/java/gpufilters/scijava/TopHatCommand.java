package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** The input minus its opening. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Top Hat...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class TopHatCommand extends WindowCommand {
  @Parameter(required = false, persist = false)
  Boolean light;

  public TopHatCommand() {
    super(Filters.TOP_HAT);
  }
}
