package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** An eigenvalue of a blur's curvature. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Hessian...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class HessianCommand extends SigmaCommand {
  @Parameter(required = false, persist = false)
  String eigenvalue;

  public HessianCommand() {
    super(Filters.HESSIAN);
  }
}
