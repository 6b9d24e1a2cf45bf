package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Plugin;

/** The variance of a window. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Variance...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class VarianceCommand extends WindowCommand {
  public VarianceCommand() {
    super(Filters.VARIANCE);
  }
}
