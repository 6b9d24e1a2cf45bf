package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Several filters with one trip to the device. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Filter Chain...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class ChainCommand extends FilterCommand {
  @Parameter(required = false, persist = false)
  String steps;

  public ChainCommand() {
    super(Filters.CHAIN);
  }
}
