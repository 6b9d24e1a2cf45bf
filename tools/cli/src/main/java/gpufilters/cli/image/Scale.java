package gpufilters.cli.image;

import gpufilters.image.Axis;
import gpufilters.image.Spacing;
import gpufilters.image.Unit;
import ij.measure.Calibration;
import java.util.Optional;

/** One axis of ImageJ's calibration: its step and its unit. */
public final class Scale {
  /** ImageJ's unit for an axis that has none. Without it, y and z would take that of x. */
  public static final String NONE = "pixel";

  private Scale() {}

  /** Whatever the file calls it. None where the step is not known. */
  public static Optional<String> unitName(Spacing spacing, Axis axis) {
    return Optional.ofNullable(spacing.unit(axis))
        .filter(name -> isStep(spacing.step(axis)) && !Unit.isNone(name));
  }

  /** OME-XML holds steps as positive 32-bit numbers. */
  public static boolean isStep(double step) {
    return (float) step > 0 && Float.isFinite((float) step);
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
