package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** The median, where a pixel stands out from it. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Remove Outliers...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class RemoveOutliersCommand extends WindowCommand {
  @Parameter(required = false, persist = false)
  Double threshold;

  @Parameter(required = false, persist = false)
  String which;

  public RemoveOutliersCommand() {
    super(Filters.OUTLIERS);
  }
}
