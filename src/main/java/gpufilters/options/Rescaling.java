package gpufilters.options;

import gpufilters.graph.Node;

/** A step after which ImageJ's own commands would set a new display range. */
public final class Rescaling {
  /** The command that does so. */
  public enum Cause {
    /** Convolve. */
    MASK,
    /** Mean 3D and the 3D rank filters. */
    ELLIPSOID,
    /** Subtract Background. */
    BACKGROUND,
    /** Variance and Top Hat, which saturate a few pixels at each end. */
    STRETCH,
    /** The Image Calculator, for {@code subtract}. */
    SUBTRACTION,
    /** Z Project, but for a sum. */
    PROJECTION,
    /** The Image Calculator with a 32-bit result, or the sum of Z Project. */
    CALCULATION
  }

  public final Cause cause;

  /** Whether a flat area keeps its value. */
  public final boolean keepsRange;

  /** The end of this step, whose pixels decide the range. */
  public final Node result;

  Rescaling(Cause cause, boolean keepsRange, Node result) {
    this.cause = cause;
    this.keepsRange = keepsRange;
    this.result = result;
  }
}
