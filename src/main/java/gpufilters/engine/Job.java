package gpufilters.engine;

import gpufilters.graph.Input;
import gpufilters.graph.Node;
import gpufilters.graph.Scheduler;
import gpufilters.image.Block;
import gpufilters.image.Image;
import gpufilters.image.Sink;
import gpufilters.image.Volumes;

/** A graph with its input, the volumes to make, where they go, and who watches. */
public final class Job {
  public final Node graph;
  public final Scheduler scheduler;
  public final Image input;
  public final Volumes volumes;
  public final Sink sink;
  public final Monitor monitor;
  private final Cancellation cancellation;

  /**
   * An interrupt of this thread will cancel the job, unless the monitor is {@link Monitor#NONE}.
   */
  public Job(Node graph, Image input, Volumes volumes, Sink sink, Monitor monitor) {
    this.graph = graph;
    scheduler = new Scheduler(graph);
    this.input = input;
    this.volumes = volumes;
    this.sink = sink;
    cancellation = new Cancellation(monitor);
    this.monitor = cancellation.latching();
  }

  /** The part of this job that makes one volume. Engines take only such jobs. */
  public Job only(long volume) {
    return new Job(graph, input, volumes.only(volume), sink, monitor);
  }

  /** Fills a block of the volume, for a node at the start of the graph. */
  public void read(Input node, Block block) {
    volumes.split(block, input::read);
  }

  /** Takes a block of the volume's result. */
  public void write(Block block) {
    volumes.split(block, sink::write);
  }

  /** Throws a CancellationException if the job was cancelled. Long loops call this. */
  public void checkCancelled() {
    cancellation.check();
  }
}
