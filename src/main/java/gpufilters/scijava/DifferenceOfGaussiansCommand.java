package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** One blur minus another. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Difference of Gaussians...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class DifferenceOfGaussiansCommand extends FilterCommand {
  @Parameter(required = false, persist = false)
  Double sigma;

  @Parameter(required = false, persist = false)
  Double sigma2;

  @Parameter(required = false, persist = false)
  Double sigma_z;

  @Parameter(required = false, persist = false)
  Double sigma2_z;

  public DifferenceOfGaussiansCommand() {
    super(Filters.DOG);
  }
}
