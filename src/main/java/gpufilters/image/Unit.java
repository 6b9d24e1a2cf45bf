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

  /** Whether this names no unit. */
  public static boolean isNone(String name) {
    return name == null || name.matches("(?i)\\s*(pixels?|px)?\\s*");
  }

  /** A step in a unit of time keeps its own, and one whose unit cannot be converted gives 0. */
  static double inUnitOfX(double step, String name, String ofX) {
    Optional<Unit> own = named(name);
    Optional<Unit> common = named(ofX);
    boolean hasTime =
        !own.map(Unit::isLength).orElse(true) || !common.map(Unit::isLength).orElse(true);
    if (own.isPresent() && common.isPresent() && !hasTime) {
      return own.equals(common) ? step : step * own.get().picometers / common.get().picometers;
    }
    boolean fits =
        name == null ? step != 1 : !isNone(name) && (name.equalsIgnoreCase(ofX) || hasTime);
    return fits || isNone(ofX) ? step : 0;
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
