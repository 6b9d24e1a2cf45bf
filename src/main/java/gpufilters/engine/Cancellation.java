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

  /** The signal behind a monitor from {@link #latching}, if it is this thread's, or a new one. */
  static Cancellation of(Monitor monitor) {
    Cancellation behind = monitor instanceof Latching ? ((Latching) monitor).signal() : null;
    boolean isOwn = behind != null && behind.caller == Thread.currentThread();
    return isOwn ? behind : new Cancellation(monitor);
  }

  /** Throws a CancellationException once the signal is raised. Any thread may call it. */
  public void check() {
    if (isRaised()) {
      throw new CancellationException("The filter was cancelled");
    }
  }

  private boolean isRaised() {
    if (monitor != Monitor.NONE && (monitor.isCancelled() || Interrupts.isPending(caller))) {
      raised = true;
    }
    return raised;
  }

  /** The monitor, for other jobs that are to stop with this one. */
  public Monitor latching() {
    return monitor == Monitor.NONE ? monitor : new Latching();
  }

  private final class Latching implements Monitor {
    Cancellation signal() {
      return Cancellation.this;
    }

    @Override
    public void progress(double fraction) {
      monitor.progress(fraction);
    }

    @Override
    public boolean isCancelled() {
      return isRaised();
    }

    @Override
    public void notice(String message) {
      monitor.notice(message);
    }
  }
}
