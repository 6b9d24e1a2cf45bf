package gpufilters.image;

import java.util.Optional;

/** The sizes that {@code scaled} divides by: on x, y and the third axis, and 0 where unknown. */
public final class VoxelSize {
  private VoxelSize() {}

  /**
   * Lengths are given in the unit of x, which ImageJ calls the image's. An axis in a unit of time
   * keeps its own, and one whose unit cannot be converted is unknown.
   *
   * @param steps on x, y and z
   * @param units of those steps; null for none
   */
  public static double[] inSpace(double[] steps, String[] units) {
    double[] sizes = new double[steps.length];
    boolean calibrated = false;
    for (int axis = 0; axis < sizes.length; axis++) {
      calibrated |= (steps[axis] != 1 && steps[axis] != 0) || !isPixel(units[axis]);
    }
    Optional<Unit> common = Unit.named(units[0]).filter(Unit::isLength);
    for (int axis = 0; calibrated && axis < sizes.length; axis++) {
      Optional<Unit> own = Unit.named(units[axis]).filter(Unit::isLength);
      if (common.isPresent() && own.isPresent()) {
        sizes[axis] = own.get().convert(steps[axis], common.get());
      } else if (units[axis] == null
          ? steps[axis] != 1 || isPixel(units[0])
          : isUsable(units[axis], units[0])) {
        sizes[axis] = steps[axis];
      }
    }
    return sizes;
  }

  private static boolean isUsable(String unit, String ofX) {
    boolean isTime = Unit.named(unit).filter(known -> !known.isLength()).isPresent();
    boolean xIsTime = Unit.named(ofX).filter(known -> !known.isLength()).isPresent();
    return isPixel(unit)
        ? isPixel(ofX)
        : unit.equalsIgnoreCase(ofX) || isTime || xIsTime || isPixel(ofX);
  }

  private static boolean isPixel(String unit) {
    return unit == null || unit.matches("(?i)\\s*(pixels?|px)?\\s*");
  }
}
