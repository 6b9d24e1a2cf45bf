package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** A weighted sum under a mask. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Convolve...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class ConvolveCommand extends FilterCommand {
  @Parameter(required = false, persist = false)
  String mask;

  @Parameter(required = false, persist = false)
  String mask_file;

  @Parameter(required = false, persist = false)
  String mask_image;

  @Parameter(required = false, persist = false)
  Boolean normalize;

  @Parameter(required = false, persist = false)
  Boolean flip;

  public ConvolveCommand() {
    super(Filters.CONVOLVE);
  }
}
