package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Sharpens by taking away a blur. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Unsharp Mask...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class UnsharpMaskCommand extends FilterCommand {
  @Parameter(required = false, persist = false)
  Double sigma;

  @Parameter(required = false, persist = false)
  Double weight;

  public UnsharpMaskCommand() {
    super(Filters.UNSHARP);
  }
}
