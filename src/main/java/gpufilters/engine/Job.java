package gpufilters.engine;

import gpufilters.filter.Operation;
import gpufilters.image.Sink;
import gpufilters.image.Source;
import java.util.concurrent.CancellationException;

/** An operation with its input, its output and its watcher. */
public final class Job {
  private final Operation operation;
  private final Source source;
  private final Sink sink;
  private final Monitor monitor;

  public Job(Operation operation, Source source, Sink sink, Monitor monitor) {
    this.operation = operation;
    this.source = source;
    this.sink = sink;
    this.monitor = monitor;
  }

  public Operation operation() {
    return operation;
  }

  public Source source() {
    return source;
  }

  public Sink sink() {
    return sink;
  }

  public Monitor monitor() {
    return monitor;
  }

  /** Throws a CancellationException if the job was cancelled. Long loops call this. */
  public void checkCancelled() {
    if (monitor.isCancelled()) {
      throw new CancellationException("The filter was cancelled");
    }
  }
}
