package gpufilters.imagej;

import gpufilters.engine.Monitor;
import ij.IJ;

/** Shows a job in ImageJ's progress bar and Log, and cancels it on Esc. */
final class StatusBar implements Monitor {
  StatusBar(String label) {
    IJ.resetEscape();
    IJ.showStatus(label + " (Esc to stop)");
  }

  @Override
  public void progress(double fraction) {
    IJ.showProgress(fraction);
  }

  @Override
  public boolean isCancelled() {
    return IJ.escapePressed();
  }

  @Override
  public void notice(String message) {
    IJ.log(message);
  }
}
