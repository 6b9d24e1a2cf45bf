package gpufilters.imagej;

import gpufilters.engine.Monitor;
import ij.IJ;

/** Shows a job in ImageJ's progress bar and Log, and cancels it on Esc. */
final class StatusBar {
  private StatusBar() {}

  static Monitor start(String label) {
    IJ.resetEscape();
    IJ.showStatus(label + " (Esc to stop)");
    return Monitor.of(IJ::showProgress, IJ::escapePressed, IJ::log);
  }
}
