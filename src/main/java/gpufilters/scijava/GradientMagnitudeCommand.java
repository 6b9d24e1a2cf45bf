package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Plugin;

/** The steepness of a blur. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Gradient Magnitude...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class GradientMagnitudeCommand extends SigmaCommand {
  public GradientMagnitudeCommand() {
    super(Filters.GRADIENT);
  }
}
