package gpufilters.cli.image;

import gpufilters.image.Axis;
import gpufilters.image.Spacing;
import gpufilters.image.Unit;
import ij.measure.Calibration;
import java.util.Optional;
import java.util.stream.IntStream;

/** One axis of ImageJ's calibration: its step and its unit. */
public final class Scale {
  /** ImageJ's unit for an axis that has none. Without it, y and z would take that of x. */
  public static final String NONE = "pixel";

  public static final double MICRONS_PER_CENTIMETRE = 10_000;
  public static final double MICRONS_PER_INCH = 25_400;

  /** No printer's dots are as fine as this. */
  public static final double MICROSCOPIC_MICRONS = 10;

  private Scale() {}

  /** Whether pixels of this size are what programs write when they know of no scale. */
  public static boolean isPlaceholder(double microns) {
    return IntStream.of(1, 72, 96)
        .anyMatch(dpi -> Math.abs(MICRONS_PER_INCH / microns - dpi) < 0.05);
  }

  /** No scale unless both sides are lengths. */
  public static Calibration ofPlane(double width, double height, String unit) {
    Calibration calibration = new Calibration();
    if (isStep(width) && isStep(height)) {
      set(calibration, Axis.X, width, unit);
      calibration.pixelHeight = height;
    }
    return calibration;
  }

  /** Keeps an axis from taking the unit of x, which would make a length of its step of 1. */
  public static void leaveOpen(Calibration calibration, Axis axis) {
    if (calibration.scaled() || !Unit.isNone(calibration.getUnit())) {
      set(calibration, axis, 1, NONE);
    }
  }

  /** The density in a PNG or JPEG, in microns. Most often it is a screen's or a printer's. */
  public static Calibration ofPicture(double width, double height, Remarks remarks) {
    if (width <= MICROSCOPIC_MICRONS) {
      return ofPlane(width, height, "um");
    }
    if (isStep(width) && !isPlaceholder(width)) {
      remarks.add("The file's dots per inch are taken for a printer's, so the image has no scale.");
    }
    return new Calibration();
  }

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
