package gpufilters.cli.tiff;

import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.Scale;
import gpufilters.image.Axis;
import java.util.List;
import java.util.regex.Pattern;

/** ScanImage's files since 2016. Their pages run through channels, then frames, then slices. */
final class ScanImage {
  private ScanImage() {}

  static boolean wrote(TiffFile file) {
    return file.software().startsWith("SI.");
  }

  static Series read(TiffFile file) {
    InstrumentSettings notes = new InstrumentSettings(file.software());
    List<Page> pages = file.pages();
    int channels =
        (int)
            Pattern.compile("\\d+")
                .matcher(notes.text("SI.hChannels.channelSave"))
                .results()
                .count();
    if (channels == 0 || pages.size() % channels != 0) {
      throw unreadable("its pages do not fit its list of channels");
    }
    int planes = pages.size() / channels;
    int slices = slices(notes, planes);
    Series series =
        Series.stating(
            file,
            pages,
            List.of(
                new Dimension('Z', slices),
                new Dimension('T', planes / slices),
                new Dimension('C', channels)));
    double actual = notes.number("SI.hStackManager.actualStackZStepSize");
    double step =
        Math.abs(Double.isNaN(actual) ? notes.number("SI.hStackManager.stackZStepSize") : actual);
    if (slices > 1 && Scale.isStep(step) && PixelSize.isKnown(series.scale())) {
      Scale.set(series.scale(), Axis.Z, step, "um");
    }
    double interval = notes.number("SI.hRoiManager.scanFramePeriod") * averaged(notes);
    if (planes > slices && Scale.isStep(interval)) {
      Scale.set(series.scale(), Axis.T, interval, "s");
    }
    return series;
  }

  /** So many frames make one page. */
  private static double averaged(InstrumentSettings notes) {
    double factor = notes.number("SI.hScan2D.logAverageFactor");
    return factor >= 1 ? factor : 1;
  }

  private static int slices(InstrumentSettings notes, int planes) {
    double actual = notes.number("SI.hStackManager.actualNumSlices");
    double slices = Double.isNaN(actual) ? notes.number("SI.hStackManager.numSlices") : actual;
    double frames = notes.number("SI.hStackManager.framesPerSlice") / averaged(notes);
    if (isOff(notes.text("SI.hStackManager.enable")) || slices == 1 || planes == 1) {
      return 1;
    }
    String fast = notes.text("SI.hFastZ.enable");
    if (!fast.isEmpty() && !isOff(fast)) {
      throw unreadable("it holds fast volumes, which may have frames to discard between them");
    }
    if (Double.isNaN(slices) && planes <= frames) {
      return 1;
    }
    if (slices * frames != planes || planes % slices != 0) {
      throw unreadable("its pages do not fit its slices and frames");
    }
    return (int) slices;
  }

  private static boolean isOff(String value) {
    return value.equals("false") || value.equals("0");
  }

  private static UnknownAxesException unreadable(String cause) {
    return new UnknownAxesException(
        "This is a ScanImage file, whose axes cannot be read here: " + cause + ".");
  }
}
