package gpufilters.cli.tiff;

import gpufilters.cli.image.Remarks;
import gpufilters.cli.image.Scale;
import gpufilters.image.Axis;
import gpufilters.image.Unit;
import ij.measure.Calibration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.algart.matrices.tiff.TiffIFD;
import net.algart.matrices.tiff.tags.TagRational;
import net.algart.matrices.tiff.tags.Tags;
import org.w3c.dom.Element;

/** The size of a TIFF's pixels, from its standard tags or from an instrument's notes. */
final class PixelSize {
  static final int INCH = 2;
  static final int CENTIMETRE = 3;

  private static final int FEI = 34682;
  private static final int OLD_FEI = 34680;
  private static final int ZEISS_SEM = 34118;
  private static final int GATAN_UNIT = 65003;
  private static final int GATAN_SCALE = 65009;
  private static final double NANOMETRES_PER_METRE = 1e9;

  /** The private tags that hold a scale. The standard ones then often have a screen's. */
  private static final Map<Integer, String> PRIVATE =
      new TreeMap<>(
          Map.of(
              33628,
              "MetaMorph",
              34412,
              "Zeiss LSM",
              34361,
              "FluoView",
              33560,
              "Olympus SIS",
              37706,
              "TVIPS",
              50431,
              "Tescan",
              33550,
              "GeoTIFF",
              OLD_FEI,
              "FEI",
              FEI,
              "FEI",
              ZEISS_SEM,
              "Zeiss SEM"));

  private PixelSize() {}

  /** With no step between slices. */
  static Calibration of(TiffFile file, Remarks remarks) {
    Calibration scale =
        Stream.<Supplier<Calibration>>of(
                () -> fei(file),
                () -> zeiss(file),
                () -> gatan(file),
                () -> metaSeries(file),
                () -> aperio(file))
            .map(Supplier::get)
            .filter(PixelSize::isKnown)
            .findFirst()
            .orElseGet(() -> standard(file, remarks));
    Scale.leaveOpen(scale, Axis.Z);
    return scale;
  }

  static boolean isKnown(Calibration scale) {
    return !Unit.isNone(scale.getUnit());
  }

  /** The resolution tags, in the unit that ImageJ gives them. */
  private static Calibration standard(TiffFile file, Remarks remarks) {
    int unit = file.first().optInt(Tags.RESOLUTION_UNIT, 1);
    double width = inTag(file.first(), Tags.X_RESOLUTION);
    double height = inTag(file.first(), Tags.Y_RESOLUTION);
    double microns = unit == CENTIMETRE ? Scale.MICRONS_PER_CENTIMETRE : Scale.MICRONS_PER_INCH;
    boolean hasUnit = unit == INCH || unit == CENTIMETRE;
    boolean microscopic = hasUnit && width * microns <= Scale.MICROSCOPIC_MICRONS;
    Optional<String> maker =
        PRIVATE.keySet().stream()
            .filter(file.first()::containsKey)
            .map(PRIVATE::get)
            .findFirst()
            .or(
                () ->
                    Optional.of("Hamamatsu streak")
                        .filter(unused -> file.description().contains("ScalingXScale=")));
    if (maker.isPresent() && !microscopic) {
      remarks.addUnreadScale("the " + maker.get() + " tags");
    } else if (width == 1 || Scale.isPlaceholder(width * microns)) {
      return new Calibration();
    } else if (!hasUnit) {
      remarks.add("The file's resolution has no unit, so the image has no scale.");
    } else {
      return microscopic && unit == CENTIMETRE
          ? Scale.ofPlane(microns * width, microns * height, "um")
          : Scale.ofPlane(width, height, unit == INCH ? "inch" : "cm");
    }
    return new Calibration();
  }

  /** The inverse of a resolution tag, or 1. */
  static double inTag(TiffIFD page, int tag) {
    if (page.get(tag) instanceof TagRational resolution) {
      // The library reads both halves as signed.
      double pixels = Integer.toUnsignedLong((int) resolution.getNumerator());
      double length = Integer.toUnsignedLong((int) resolution.getDenominator());
      return pixels > 0 && length > 0 ? length / pixels : 1;
    }
    return 1;
  }

  private static Calibration fei(TiffFile file) {
    InstrumentSettings notes =
        new InstrumentSettings(
            TiffFile.text(file.first(), FEI) + "\n" + TiffFile.text(file.first(), OLD_FEI));
    return Scale.ofPlane(
        NANOMETRES_PER_METRE * notes.number("PixelWidth"),
        NANOMETRES_PER_METRE * notes.number("PixelHeight"),
        "nm");
  }

  /** "Pixel Size" alone is that of the screen's image, which may differ from the stored one. */
  private static Calibration zeiss(TiffFile file) {
    String[] size =
        new InstrumentSettings(TiffFile.text(file.first(), ZEISS_SEM))
            .text("Image Pixel Size")
            .split("\\s+", -1);
    double step = InstrumentSettings.parse(size[0]);
    return size.length == 2 ? ofLength(step, step, size[1]) : new Calibration();
  }

  /**
   * Digital Micrograph has a tag for x, y and z in turn. Its axes may also be energies or angles.
   */
  private static Calibration gatan(TiffFile file) {
    Calibration scale = new Calibration();
    for (Axis axis : List.of(Axis.X, Axis.Y)) {
      String unit = TiffFile.text(file.first(), GATAN_UNIT + axis.ordinal());
      if (file.first().get(GATAN_SCALE + axis.ordinal()) instanceof Double step
          && Scale.isStep(step)
          && !unit.isBlank()) {
        Scale.set(scale, axis, step, withMicro(unit));
      } else {
        Scale.leaveOpen(scale, axis);
      }
    }
    return scale;
  }

  private static Calibration metaSeries(TiffFile file) {
    Map<String, String> notes = new HashMap<>();
    if (file.description().startsWith("<MetaData>")) {
      Optional<Element> root = OmeXml.tryParse(file.description());
      for (Element plane : root.map(all -> OmeXml.children(all, "PlaneInfo")).orElse(List.of())) {
        OmeXml.children(plane, "prop")
            .forEach(note -> notes.put(note.getAttribute("id"), note.getAttribute("value")));
      }
    }
    return "on".equals(notes.get("spatial-calibration-state"))
        ? ofLength(
            InstrumentSettings.parse(notes.getOrDefault("spatial-calibration-x", "")),
            InstrumentSettings.parse(notes.getOrDefault("spatial-calibration-y", "")),
            notes.getOrDefault("spatial-calibration-units", ""))
        : new Calibration();
  }

  private static Calibration aperio(TiffFile file) {
    String text = file.description().startsWith("Aperio ") ? file.description() : "";
    double step = new InstrumentSettings(text.replace('|', '\n')).number("MPP");
    return Scale.ofPlane(step, step, "um");
  }

  private static Calibration ofLength(double width, double height, String unit) {
    return Unit.isNone(unit) ? new Calibration() : Scale.ofPlane(width, height, withMicro(unit));
  }

  /** Instruments write the micro sign as one Latin-1 byte, which is no UTF-8. */
  private static String withMicro(String unit) {
    return unit.replace('\ufffd', 'u');
  }
}
