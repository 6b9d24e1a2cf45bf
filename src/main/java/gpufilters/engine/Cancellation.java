package gpufilters.engine;

import java.util.concurrent.CancellationException;

/**
 * The one signal that stops a job: its monitor says so, or the thread that made it is interrupted.
 * It stays raised, since ImageJ forgets an Esc as soon as any command starts.
 */
public final class Cancellation {
  private final Thread caller = Thread.currentThread();
  private final Monitor monitor;
  private volatile boolean raised;

  public Cancellation(Monitor monitor) {
    this.monitor = monitor;
  }

  /** Throws a CancellationException once the signal is raised. Any thread may call it. */
  public void check() {
    if (raised
        || (monitor != Monitor.NONE && (monitor.isCancelled() || Interrupts.isPending(caller)))) {
      raised = true;
      throw new CancellationException("The filter was cancelled");
    }
  }
}
