package gpufilters;

import gpufilters.engine.Monitor;
import gpufilters.imagej.Notices;

/** Watches a job for the Java API: an interrupt of the caller cancels, and notices are logged. */
final class CallerMonitor implements Monitor {
  private final Thread caller = Thread.currentThread();

  @Override
  public boolean isCancelled() {
    return caller.isInterrupted();
  }

  @Override
  public void notice(String message) {
    Notices.log(message);
  }
}
