package gpufilters.cli.image;

import gpufilters.image.Unit;
import ij.measure.Calibration;
import java.util.Optional;

/** One axis of ImageJ's calibration: its step and its unit. */
public final class Scale {
  private Scale() {}

  public static Optional<Unit> unit(Calibration calibration, Dimension axis) {
    return switch (axis) {
      case X -> Unit.named(calibration.getXUnit());
      case Y -> Unit.named(calibration.getYUnit());
      case Z -> Unit.named(calibration.getZUnit());
      case T ->
          calibration.frameInterval > 0 ? Unit.named(calibration.getTimeUnit()) : Optional.empty();
      case C -> Optional.empty();
    };
  }

  /** The distance between pixels or frames. */
  public static double step(Calibration calibration, Dimension axis) {
    return switch (axis) {
      case X -> calibration.pixelWidth;
      case Y -> calibration.pixelHeight;
      case Z -> calibration.pixelDepth;
      case T -> calibration.frameInterval > 0 ? calibration.frameInterval : 1;
      case C -> 1;
    };
  }

  public static void set(Calibration calibration, Dimension axis, double step, String name) {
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
