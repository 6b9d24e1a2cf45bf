package gpufilters;

import gpufilters.engine.Monitor;
import ij.IJ;

/** Watches a job for the Java API: an interrupt of the caller cancels, and notices are logged. */
final class CallerMonitor implements Monitor {
  private final Thread caller = Thread.currentThread();

  @Override
  public boolean isCancelled() {
    return caller.isInterrupted();
  }

  /** Outside ImageJ the log would be standard output, which may be the program's own. */
  @Override
  public void notice(String message) {
    if (IJ.getInstance() == null) {
      System.err.println("GPU Filters: " + message);
    } else {
      IJ.log("GPU Filters: " + message);
    }
  }
}
