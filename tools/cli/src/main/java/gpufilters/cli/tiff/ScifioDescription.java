package gpufilters.cli.tiff;

import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.Remarks;
import gpufilters.cli.image.Scale;
import gpufilters.image.Axis;
import gpufilters.image.Unit;
import ij.measure.Calibration;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** The lists of axes, fastest first, that SCIFIO writes for ImageJ2, KNIME and PyImageJ. */
final class ScifioDescription {
  private static final Map<String, Character> LETTERS =
      Map.of("X", 'X', "Y", 'Y', "Z", 'Z', "Channel", 'C', "Time", 'T');

  private ScifioDescription() {}

  static boolean isOne(String description) {
    return description.startsWith("SCIFIO=");
  }

  static Series read(TiffFile file) throws IOException {
    Properties lines = new Properties();
    lines.load(new StringReader(file.description()));
    List<String> names = list(lines, "axes");
    List<String> lengths = list(lines, "lengths");
    if (names.size() != lengths.size() || !names.containsAll(List.of("X", "Y"))) {
      throw new UnknownAxesException("SCIFIO's description of this file does not list its axes.");
    }
    List<Page> pages = file.pages();
    List<Dimension> outer = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      char letter = LETTERS.getOrDefault(names.get(i), Dimension.UNKNOWN);
      int length =
          FileLimits.side((long) InstrumentSettings.parse(lengths.get(i)), "the length of an axis");
      int samples = pages.get(0).layout().samples();
      if (letter != 'X' && letter != 'Y') {
        outer.add(
            0,
            new Dimension(
                letter, letter == 'C' && length % samples == 0 ? length / samples : length));
      }
    }
    return Series.of(
        pages, outer, scale(names, list(lines, "scales"), list(lines, "units")), new Remarks());
  }

  private static List<String> list(Properties lines, String key) {
    return List.of(lines.getProperty(key, "").split(",", -1));
  }

  private static Calibration scale(List<String> names, List<String> steps, List<String> units) {
    Calibration scale = new Calibration();
    for (Axis axis : List.of(Axis.X, Axis.Y, Axis.Z, Axis.T)) {
      int at = names.indexOf(axis == Axis.T ? "Time" : axis.name());
      boolean listed = at >= 0 && at < steps.size() && at < units.size();
      double step = listed ? InstrumentSettings.parse(steps.get(at)) : 0;
      if (Scale.isStep(step) && !units.get(at).equals("null") && !Unit.isNone(units.get(at))) {
        Scale.set(scale, axis, step, units.get(at));
      } else if (axis == Axis.Y || axis == Axis.Z) {
        Scale.leaveOpen(scale, axis);
      }
    }
    return scale;
  }
}
