package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Gaussian blur. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Gaussian Blur...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class GaussianCommand extends FilterCommand {
  @Parameter(required = false, persist = false)
  Double sigma;

  @Parameter(required = false, persist = false)
  Double sigma_y;

  @Parameter(required = false, persist = false)
  Double sigma_z;

  public GaussianCommand() {
    super(Filters.GAUSSIAN);
  }
}
