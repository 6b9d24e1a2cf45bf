package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Plugin;

/** Gaussian blur. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Gaussian Blur...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class GaussianCommand extends SigmaCommand {
  public GaussianCommand() {
    super(Filters.GAUSSIAN);
  }
}
