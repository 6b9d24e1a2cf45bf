package gpufilters.scijava;

import gpufilters.filters.Filters;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** The rolling ball. */
@Plugin(
    type = Command.class,
    menuPath = FilterCommand.MENU + "GPU Subtract Background...",
    headless = true,
    attrs = @Attr(name = "no-record"))
public final class SubtractBackgroundCommand extends FilterCommand {
  @Parameter(required = false, persist = false)
  Double rolling;

  @Parameter(required = false, persist = false)
  Boolean light;

  @Parameter(required = false, persist = false)
  Boolean create;

  @Parameter(required = false, persist = false)
  Boolean disable;

  @Parameter(required = false, persist = false)
  Boolean separate;

  public SubtractBackgroundCommand() {
    super(Filters.BACKGROUND);
  }
}
