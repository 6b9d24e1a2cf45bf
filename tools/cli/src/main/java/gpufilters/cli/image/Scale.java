package gpufilters.cli.image;

import gpufilters.image.Axis;
import gpufilters.image.Unit;
import gpufilters.imagej.stack.Calibrated;
import ij.measure.Calibration;
import java.util.Optional;

/** One axis of ImageJ's calibration: its step and its unit. */
public final class Scale {
  /** ImageJ's unit for an axis that has none. Without it, y and z would take that of x. */
  public static final String NONE = "pixel";

  private Scale() {}

  public static Optional<Unit> unit(Calibration calibration, Axis axis) {
    return unitName(calibration, axis).flatMap(Unit::named);
  }

  /** Whatever the file calls it. None where the step is not known. */
  public static Optional<String> unitName(Calibration calibration, Axis axis) {
    Calibrated spacing = () -> calibration;
    String name = spacing.unit(axis);
    boolean known = isStep(spacing.step(axis)) && !Unit.isNone(name);
    return known ? Optional.of(name) : Optional.empty();
  }

  /** OME-XML holds steps as positive 32-bit numbers. */
  public static boolean isStep(double step) {
    return (float) step > 0 && Float.isFinite((float) step);
  }

  /** On x, y and z: lengths in the unit of x, and 0 if unknown. */
  public static double[] voxelSize(Calibration calibration) {
    Calibrated spacing = () -> calibration;
    return spacing.voxelSize(Axis.Z);
  }

  /** The distance between pixels or frames. */
  public static double step(Calibration calibration, Axis axis) {
    Calibrated spacing = () -> calibration;
    return axis.compareTo(Axis.Z) <= 0 || spacing.step(axis) > 0 ? spacing.step(axis) : 1;
  }

  public static void set(Calibration calibration, Axis axis, double step, String name) {
    String unit = Unit.forImageJ(name);
    switch (axis) {
      case X -> {
        calibration.pixelWidth = step;
        calibration.setXUnit(unit);
      }
      case Y -> {
        calibration.pixelHeight = step;
        calibration.setYUnit(unit);
      }
      case Z -> {
        calibration.pixelDepth = step;
        calibration.setZUnit(unit);
      }
      case T -> {
        calibration.frameInterval = step;
        calibration.setTimeUnit(unit);
      }
      case C -> throw new IllegalArgumentException("Channels have no unit");
    }
  }
}
