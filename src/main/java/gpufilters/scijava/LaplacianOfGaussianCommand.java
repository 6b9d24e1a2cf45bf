package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** The sum of a blur's second derivatives. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Laplacian of Gaussian...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class LaplacianOfGaussianCommand extends SigmaCommand {
  @Parameter(required = false, persist = false)
  Boolean normalize;

  public LaplacianOfGaussianCommand() {
    super(Filters.LOG);
  }
}
