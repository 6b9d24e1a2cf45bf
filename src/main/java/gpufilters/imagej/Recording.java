package gpufilters.imagej;

import ij.IJ;
import ij.plugin.frame.Recorder;

/**
 * Writes a command's line in the Recorder. Recorder.recordOption cannot do it: it escapes nothing,
 * and takes a key inside a chain's steps for a duplicate.
 */
final class Recording {
  private Recording() {}

  static void record(String label, String options, boolean takesImage, boolean fromMacro) {
    if (!IJ.recording() || (fromMacro && !Recorder.recordInMacros)) {
      return;
    }
    String call = !Recorder.scriptMode() ? "run(" : takesImage ? "IJ.run(imp, " : "IJ.run(";
    Recorder.recordString(call + "\"" + label + "\", \"" + Recorder.fixString(options) + "\");\n");
  }
}
