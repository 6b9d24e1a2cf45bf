package gpufilters.image;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The units that ImageJ, OME-XML and OME-Zarr share. OME-Zarr's name is the constant's. */
public enum Unit {
  PICOMETER(1, "pm", "pm"),
  ANGSTROM(1e2, "\u00c5", "\u00c5", "a", "\u212b"),
  NANOMETER(1e3, "nm", "nm", "nanometre", "nanometers", "nanometres"),
  MICROMETER(
      1e6,
      "\u00b5m",
      "\u00b5m",
      "um",
      "\u03bcm",
      "micron",
      "microns",
      "micrometre",
      "micrometers",
      "micrometres"),
  MILLIMETER(1e9, "mm", "mm", "millimetre"),
  CENTIMETER(1e10, "cm", "cm", "centimetre"),
  METER(1e12, "m", "m", "metre"),
  KILOMETER(1e15, "km", "km"),
  INCH(2.54e10, "inch", "in", "inches"),
  NANOSECOND(0, "ns", "ns"),
  MICROSECOND(0, "\u00b5s", "\u00b5s", "us"),
  MILLISECOND(0, "ms", "ms", "msec"),
  SECOND(0, "sec", "s", "seconds"),
  MINUTE(0, "min", "min", "minutes"),
  HOUR(0, "h", "h", "hr", "hours"),
  DAY(0, "d", "d", "days");

  private final double picometers;
  private final String imagej;
  private final String ome;
  private final String spellings;

  Unit(double picometers, String imagej, String ome, String... others) {
    this.picometers = picometers;
    this.imagej = imagej;
    this.ome = ome;
    spellings = String.join(" ", imagej, ome, zarr(), String.join(" ", others)).trim();
  }

  /** A word may be in any case, but not a symbol: Mm is not mm. */
  public static Optional<Unit> named(String name) {
    String spelt = name != null && name.length() > 2 ? name.toLowerCase(Locale.ROOT) : name;
    return Arrays.stream(values()).filter(unit -> unit.spellings().contains(spelt)).findFirst();
  }

  /** ImageJ's spelling of a unit. One that is not listed stays as it is. */
  public static String forImageJ(String name) {
    return named(name).map(unit -> unit.imagej).orElse(name);
  }

  public boolean isLength() {
    return picometers > 0;
  }

  /** A length of this unit in another. */
  double convert(double length, Unit to) {
    return this == to ? length : length * picometers / to.picometers;
  }

  public String ome() {
    return ome;
  }

  public String zarr() {
    return name().toLowerCase(Locale.ROOT);
  }

  private List<String> spellings() {
    return Arrays.asList(spellings.split(" ", -1));
  }
}
