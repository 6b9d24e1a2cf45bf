package gpufilters.cli.image;

import ij.measure.Calibration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The units that ImageJ, OME-XML and OME-Zarr share. OME-Zarr's name is the constant's. */
public enum Unit {
  PICOMETER("pm", "pm"),
  ANGSTROM("\u00c5", "\u00c5", "a", "\u212b"),
  NANOMETER("nm", "nm"),
  MICROMETER("\u00b5m", "\u00b5m", "um", "\u03bcm", "micron", "microns", "micrometre"),
  MILLIMETER("mm", "mm"),
  CENTIMETER("cm", "cm"),
  METER("m", "m"),
  KILOMETER("km", "km"),
  INCH("inch", "in", "inches"),
  NANOSECOND("ns", "ns"),
  MICROSECOND("\u00b5s", "\u00b5s", "us"),
  MILLISECOND("ms", "ms", "msec"),
  SECOND("sec", "s", "seconds"),
  MINUTE("min", "min", "minutes"),
  HOUR("h", "h", "hr", "hours"),
  DAY("d", "d", "days");

  private final String imagej;
  private final String ome;
  private final String spellings;

  Unit(String imagej, String ome, String... others) {
    this.imagej = imagej;
    this.ome = ome;
    spellings = String.join(" ", imagej, ome, String.join(" ", others)).strip();
  }

  public static Optional<Unit> named(String name) {
    return Arrays.stream(values())
        .filter(u -> u.zarr().equals(name) || List.of(u.spellings.split(" ")).contains(name))
        .findFirst();
  }

  /** ImageJ's spelling of a unit. One that is not listed stays as it is. */
  public static String forImageJ(String name) {
    return named(name).map(unit -> unit.imagej).orElse(name);
  }

  public String ome() {
    return ome;
  }

  public String zarr() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static Optional<Unit> of(Calibration calibration, Dimension axis) {
    return switch (axis) {
      case X -> named(calibration.getXUnit());
      case Y -> named(calibration.getYUnit());
      case Z -> named(calibration.getZUnit());
      case T -> calibration.frameInterval > 0 ? named(calibration.getTimeUnit()) : Optional.empty();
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
    String unit = forImageJ(name);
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
