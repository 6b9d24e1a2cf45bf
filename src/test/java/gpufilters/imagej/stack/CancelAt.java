package gpufilters.imagej.stack;

import gpufilters.engine.Monitor;

/** Presses Esc once a share of the job is done. */
final class CancelAt implements Monitor {
  private final double share;
  private volatile boolean cancelled;

  CancelAt(double share) {
    this.share = share;
  }

  @Override
  public void progress(double fraction) {
    if (fraction >= share) {
      cancelled = true;
    }
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }
}
