package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.Channel;
import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Remarks;
import gpufilters.cli.image.Scale;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Unit;
import ij.ImageJ;
import ij.measure.Calibration;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.stream.IntStream;
import net.algart.matrices.tiff.tags.Tags;

/** The lines of key=value in which ImageJ notes axes and calibration. */
final class ImageJDescription {
  private static final int MAX_COEFFICIENTS = 5;

  private final Properties lines = new Properties();

  /** Any other description counts as empty. */
  ImageJDescription(String text) throws IOException {
    if (text.startsWith("ImageJ")) {
      lines.load(new StringReader(text));
    }
  }

  boolean isPresent() {
    return !lines.isEmpty();
  }

  boolean isIndexedColour() {
    return "true".equals(lines.getProperty("8bitcolor"));
  }

  /** Micro-Manager notes the order in which it took the planes, fastest first. */
  private String order() {
    String order = lines.getProperty("order", "").toUpperCase(Locale.ROOT);
    return order.matches("CTZ|ZCT|ZTC|TCZ|TZC") ? order : "CZT";
  }

  boolean isReordered() {
    return !order().equals("CZT");
  }

  Series series(TiffFile file, ImageJTags tags) throws IOException {
    int channels = count("channels");
    int slices = count("slices");
    int frames = count("frames");
    Page first = file.page(file.mainDirectories().get(0));
    int samples = first.layout().samples();
    double planes = (double) channels * slices * frames;
    double images = number("images", planes);
    int listed = file.mainDirectories().size();
    // ImageJ counts 48-bit RGB as three channels, and Bio-Formats any RGB.
    boolean countsSamples =
        first.layout().bits() != Byte.SIZE || planes > (listed > 1 ? listed : first.room());
    if (samples > 1 && countsSamples && channels % samples == 0) {
      channels /= samples;
      images = images == planes ? planes / samples : images;
      planes /= samples;
    }
    List<Page> pages = file.pages(Math.max(planes, images));
    if (planes == 1 && images == 1 && file.pagesLikeTheFirst().size() == 1) {
      pages = pages.subList(0, 1);
    }
    if (images > 1 && samples == 1) {
      Series.checkPlanes(images, pages.size());
    }
    List<Dimension> outer = new ArrayList<>();
    for (char axis : order().toCharArray()) {
      outer.add(0, new Dimension(axis, axis == 'C' ? channels : axis == 'Z' ? slices : frames));
    }
    Remarks remarks = new Remarks();
    return Series.of(
            pages,
            planes == 1 ? List.of(new Dimension(Dimension.UNKNOWN, pages.size())) : outer,
            calibration(file, first.layout(), remarks),
            remarks)
        .withLooks(
            channels * samples == 1
                ? List.of(new Channel("", Channel.WHITE, number("min", 0), number("max", 0)))
                : tags.channels(channels * samples));
  }

  /** Bio-Formats and tifffile may name no unit here, and one in the standard tags. */
  private Calibration plane(TiffFile file, Remarks remarks) {
    String unit = lines.getProperty("unit", "");
    int standard = file.first().optInt(Tags.RESOLUTION_UNIT, 1);
    if (unit.isEmpty() && (standard == PixelSize.CENTIMETRE || standard == PixelSize.INCH)) {
      return PixelSize.of(file, remarks);
    }
    Calibration calibration = new Calibration();
    boolean converted = unit.equals("um") && standard == PixelSize.CENTIMETRE;
    double factor = converted ? Scale.MICRONS_PER_CENTIMETRE : 1;
    calibration.pixelWidth = factor * PixelSize.inTag(file.first(), Tags.X_RESOLUTION);
    calibration.pixelHeight = factor * PixelSize.inTag(file.first(), Tags.Y_RESOLUTION);
    calibration.setUnit(unit);
    calibration.setYUnit(lines.getProperty("yunit"));
    calibration.setZUnit(lines.getProperty("zunit"));
    return calibration;
  }

  private Calibration calibration(TiffFile file, PageLayout layout, Remarks remarks) {
    Calibration calibration = plane(file, remarks);
    calibration.pixelDepth = Math.abs(number("spacing", 1));
    calibration.frameInterval = number("finterval", 0);
    calibration.setTimeUnit(lines.getProperty("tunit"));
    calibration.xOrigin = number("xorigin", 0);
    calibration.yOrigin = number("yorigin", 0);
    calibration.zOrigin = number("zorigin", 0);
    calibration.setValueUnit(lines.getProperty("vunit"));
    double[] coefficients =
        IntStream.range(0, MAX_COEFFICIENTS)
            .takeWhile(i -> lines.containsKey("c" + i))
            .mapToDouble(i -> number("c" + i, 0))
            .toArray();
    int function = (int) number("cf", Calibration.NONE);
    boolean usable = coefficients.length >= 2 || function == Calibration.UNCALIBRATED_OD;
    if (usable && layout.stored().type().isInteger()) {
      boolean clip = "true".equals(lines.getProperty("zeroclip"));
      calibration.setFunction(function, coefficients, calibration.getValueUnit(), clip);
    }
    return calibration;
  }

  private int count(String key) {
    return FileLimits.side((long) number(key, 1), "the number of " + key);
  }

  private double number(String key, double fallback) {
    String text = lines.getProperty(key);
    try {
      return text == null ? fallback : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw new FilterException("In the description, " + key + "=" + text + " is no number.", e);
    }
  }

  /** The description of a result of the image that this one describes. */
  String rewrite(ImageInfo info, double[] displayRanges) {
    int channels = info.size(Axis.C) / Strips.samples(info);
    int slices = info.size(Axis.Z);
    int frames = info.size(Axis.T);
    Lines out = new Lines();
    out.add("ImageJ", ImageJ.VERSION);
    out.addUnless("images", channels * slices * frames, 1);
    out.addUnless("channels", channels, 1);
    out.addUnless("slices", slices, 1);
    out.addUnless("frames", frames, 1);
    if (channels > 1 || (slices > 1 && frames > 1)) {
      out.add("hyperstack", true);
    }
    if (channels > 1 && !info.rgb()) {
      out.add("mode", lines.getProperty("mode", "composite"));
    }
    if (displayRanges.length == 2) {
      out.add("min", displayRanges[0]);
      out.add("max", displayRanges[1]);
    }
    addCalibration(out, info.calibration(), info.type());
    for (String key : List.of("fps", "loop", "info", "inverty", "vunit")) {
      if (lines.containsKey(key)) {
        out.add(key, lines.getProperty(key));
      }
    }
    return out.text.toString();
  }

  private static void addCalibration(Lines out, Calibration calibration, PixelType type) {
    out.addUnless("unit", Unit.forImageJ(calibration.getUnit()), "pixel");
    out.addUnless("yunit", calibration.getYUnit(), calibration.getUnit());
    out.addUnless("zunit", calibration.getZUnit(), calibration.getUnit());
    out.addUnless("spacing", calibration.pixelDepth, 1.0);
    out.addUnless("finterval", calibration.frameInterval, 0.0);
    out.addUnless("tunit", calibration.getTimeUnit(), "sec");
    out.addUnless("xorigin", calibration.xOrigin, 0.0);
    out.addUnless("yorigin", calibration.yOrigin, 0.0);
    out.addUnless("zorigin", calibration.zOrigin, 0.0);
    if (type.isInteger() && calibration.calibrated()) {
      out.add("cf", calibration.getFunction());
      double[] coefficients = calibration.getCoefficients();
      for (int i = 0; coefficients != null && i < coefficients.length; i++) {
        out.add("c" + i, coefficients[i]);
      }
      out.addUnless("zeroclip", calibration.zeroClip(), false);
    }
  }

  private static final class Lines {
    private final StringBuilder text = new StringBuilder();

    void addUnless(String key, Object value, Object implied) {
      if (!value.equals(implied)) {
        add(key, value);
      }
    }

    void add(String key, Object value) {
      text.append(key).append('=');
      for (char character : value.toString().toCharArray()) {
        boolean plain = character >= ' ' && character <= '~' && character != '\\';
        text.append(plain ? String.valueOf(character) : String.format("\\u%04X", (int) character));
      }
      text.append('\n');
    }
  }
}
