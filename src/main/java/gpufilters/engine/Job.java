package gpufilters.engine;

import gpufilters.filter.Operation;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.image.Source;

/** An operation with its input, its output and its watcher. */
public final class Job {
  private final Operation operation;
  private final Source source;
  private final Sink sink;
  private final Monitor monitor;
  private final Cancellation cancellation;
  private final Region target;
  private final int firstVolume;
  private final int volumes;

  /**
   * An interrupt of this thread will cancel the job, unless the monitor is {@link Monitor#NONE}.
   */
  public Job(Operation operation, Source source, Sink sink, Monitor monitor) {
    this.operation = operation;
    this.source = source;
    this.sink = sink;
    this.monitor = monitor;
    cancellation = new Cancellation(monitor);
    target = source.bounds();
    firstVolume = 0;
    volumes = source.volumes();
  }

  private Job(Job whole, Operation operation, Sink sink, int volume, Region box) {
    this.operation = operation;
    source = whole.source;
    this.sink = sink;
    monitor = whole.monitor;
    cancellation = whole.cancellation;
    target = box;
    firstVolume = volume;
    volumes = 1;
  }

  /** The same job for one box of one volume only. Its halo is still read from around the box. */
  public Job within(int volume, Region box) {
    return within(volume, box, operation, sink);
  }

  /** Other work on a box of the same input, which is cancelled with this job. */
  public Job within(int volume, Region box, Operation other, Sink into) {
    return new Job(this, other, into, volume, box);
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
    cancellation.check();
  }
}
