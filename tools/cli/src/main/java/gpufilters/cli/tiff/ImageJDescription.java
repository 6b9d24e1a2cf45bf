package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.Channel;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.ImageInfo;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Unit;
import ij.ImageJ;
import ij.measure.Calibration;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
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

  Stacking stacking(Pages pages, ImageJTags tags) {
    int channels = count("channels");
    int slices = count("slices");
    int frames = count("frames");
    int samples = pages.layout().samples();
    // 48-bit RGB is described by its three channels, and 8-bit RGB as one.
    if (pages.layout().type() != PixelType.UINT8 && channels % samples == 0) {
      channels /= samples;
    }
    double planes = (double) channels * slices * frames;
    pages.extendTo((int) Math.max(planes, number("images", 1)));
    if (lines.containsKey("images") && samples == 1) {
      Stacking.checkPlanes(number("images", 1), pages.count());
    }
    if (planes == 1) {
      slices = pages.count();
    } else {
      Stacking.checkPlanes(planes, pages.count());
    }
    List<Channel> looks =
        channels * samples == 1
            ? List.of(new Channel("", Channel.WHITE, number("min", 0), number("max", 0)))
            : tags.channels(channels * samples);
    return new Stacking(channels, slices, frames, plane -> plane, calibration(pages), looks);
  }

  private Calibration calibration(Pages pages) {
    Calibration calibration = new Calibration();
    String unit = lines.getProperty("unit", "");
    boolean converted =
        unit.equals("um")
            && pages.first().optInt(Tags.RESOLUTION_UNIT, 1) == PlainDescription.CENTIMETRE;
    double factor = converted ? PlainDescription.MICRONS_PER_CENTIMETRE : 1;
    calibration.pixelWidth = factor * PlainDescription.pixelSize(pages.first(), Tags.X_RESOLUTION);
    calibration.pixelHeight = factor * PlainDescription.pixelSize(pages.first(), Tags.Y_RESOLUTION);
    calibration.pixelDepth = Math.abs(number("spacing", 1));
    calibration.setUnit(unit);
    calibration.setYUnit(lines.getProperty("yunit"));
    calibration.setZUnit(lines.getProperty("zunit"));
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
    if (usable && pages.layout().type().isInteger()) {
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
    int channels = info.size(Axis.C) / (info.rgb() ? 3 : 1);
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
