package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Plugin;

/** The length of Sobel's gradient. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Find Edges...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class FindEdgesCommand extends FilterCommand {
  public FindEdgesCommand() {
    super(Filters.EDGES);
  }
}
