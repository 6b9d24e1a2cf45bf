package gpufilters.scijava;

import gpufilters.options.FilterKind;
import org.scijava.plugin.Parameter;

/** The inputs that a Gaussian blur and its derivatives share. */
public abstract class SigmaCommand extends FilterCommand {
  @Parameter(required = false, persist = false)
  Double sigma;

  @Parameter(required = false, persist = false)
  Double sigma_y;

  @Parameter(required = false, persist = false)
  Double sigma_z;

  SigmaCommand(FilterKind kind) {
    super(kind);
  }
}
