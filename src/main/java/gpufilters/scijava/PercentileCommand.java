package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** A percentile of a window. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Percentile...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class PercentileCommand extends WindowCommand {
  @Parameter(required = false, persist = false)
  Double percentile;

  public PercentileCommand() {
    super(Filters.PERCENTILE);
  }
}
