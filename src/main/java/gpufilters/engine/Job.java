package gpufilters.engine;

import gpufilters.filter.Operation;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.image.Source;
import java.util.concurrent.CancellationException;

/** An operation with its input, its output and its watcher. */
public final class Job {
  private final Operation operation;
  private final Source source;
  private final Sink sink;
  private final Monitor monitor;
  private final Region target;
  private final int firstVolume;
  private final int volumes;

  public Job(Operation operation, Source source, Sink sink, Monitor monitor) {
    this(operation, source, sink, monitor, source.bounds(), 0, source.volumes());
  }

  private Job(
      Operation operation,
      Source source,
      Sink sink,
      Monitor monitor,
      Region target,
      int firstVolume,
      int volumes) {
    this.target = target;
    this.firstVolume = firstVolume;
    this.volumes = volumes;
    this.operation = operation;
    this.source = source;
    this.sink = sink;
    this.monitor = monitor;
  }

  /** The same job for one box of one volume only. Its halo is still read from around the box. */
  public Job within(int volume, Region box) {
    return new Job(operation, source, sink, monitor, box, volume, 1);
  }

  /** The part of each volume that is to be filtered. */
  public Region target() {
    return target;
  }

  public int firstVolume() {
    return firstVolume;
  }

  /** How many volumes are to be filtered. */
  public int volumes() {
    return volumes;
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
