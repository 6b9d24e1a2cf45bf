package gpufilters.scijava;

import gpufilters.options.FilterKind;
import org.scijava.plugin.Parameter;

/** The inputs that the filters with a radius share. */
public abstract class WindowCommand extends FilterCommand {
  @Parameter(required = false, persist = false)
  Double radius;

  @Parameter(required = false, persist = false)
  Double radius_y;

  @Parameter(required = false, persist = false)
  Double radius_z;

  @Parameter(required = false, persist = false)
  String shape;

  WindowCommand(FilterKind kind) {
    super(kind);
  }
}
