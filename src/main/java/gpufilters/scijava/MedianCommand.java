package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Plugin;

/** The median of a window. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Median...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class MedianCommand extends WindowCommand {
  public MedianCommand() {
    super(Filters.MEDIAN);
  }
}
