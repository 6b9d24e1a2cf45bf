package gpufilters.options;

import gpufilters.filter.Operation;

/** A step after which ImageJ's own commands would set a new display range. */
public final class Rescaling {
  /** The command that does so. */
  public enum Cause {
    /** Convolve. */
    MASK,
    /** Mean 3D and the 3D rank filters. */
    ELLIPSOID,
    /** The Image Calculator, for {@code subtract}. */
    SUBTRACTION,
    /** The Image Calculator, for a Difference of Gaussians. */
    DIFFERENCE
  }

  private final Cause cause;
  private final Operation upTo;

  Rescaling(Cause cause, Operation upTo) {
    this.cause = cause;
    this.upTo = upTo;
  }

  public Cause cause() {
    return cause;
  }

  /** The work from the input to the end of this step, whose result decides the range. */
  public Operation upTo() {
    return upTo;
  }
}
