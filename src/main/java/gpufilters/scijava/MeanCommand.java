package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Plugin;

/** The mean of a disc. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Mean...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class MeanCommand extends WindowCommand {
  public MeanCommand() {
    super(Filters.MEAN);
  }
}
