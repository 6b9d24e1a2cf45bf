package gpufilters.image;

/** The steps and units of an image's axes. */
public interface Spacing {
  /** The distance between pixels or frames; 0 if it is unknown. */
  default double step(Axis axis) {
    return 0;
  }

  /** The unit of a step as the image names it, or null. */
  default String unit(Axis axis) {
    return null;
  }

  /**
   * The sizes that {@code scaled} divides by: on x, y and a third axis, and 0 where unknown.
   * Lengths are given in the unit of x, which ImageJ calls the image's.
   */
  default double[] voxelSize(Axis depth) {
    boolean calibrated =
        Axis.SPACE.stream()
            .anyMatch(axis -> (step(axis) != 1 && step(axis) != 0) || !Unit.isNone(unit(axis)));
    double[] sizes = new double[Axis.SPACE.size()];
    for (Axis axis : Axis.SPACE) {
      sizes[axis.ordinal()] = calibrated ? Unit.inUnitOfX(step(axis), unit(axis), unit(Axis.X)) : 0;
    }
    sizes[2] = depth == Axis.T ? step(Axis.T) : sizes[2];
    return sizes;
  }
}
