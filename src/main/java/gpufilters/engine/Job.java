package gpufilters.engine;

import gpufilters.graph.Input;
import gpufilters.graph.Node;
import gpufilters.graph.Projection;
import gpufilters.graph.Scheduler;
import gpufilters.image.Block;
import gpufilters.image.Image;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.image.Volumes;
import java.util.function.BooleanSupplier;

/** A graph with its input, the volumes to make, where they go, and who watches. */
public final class Job {
  public final Node graph;
  public final Scheduler scheduler;
  public final Image input;
  public final Volumes volumes;
  public final Sink sink;
  public final Monitor monitor;

  /** Null unless the sink gets one plane of each volume, at depth 0. */
  public final Projection.Method projection;

  /**
   * Whether another job may be reading this one's result, while it holds a device's memory. Waiting
   * for that memory would then never end.
   */
  public final boolean isLazy;

  private final Cancellation cancellation;
  private final BooleanSupplier handsOver;

  /**
   * An interrupt of this thread will cancel the job, unless the monitor is {@link Monitor#NONE}.
   */
  public Job(Node graph, Image input, Volumes volumes, Sink sink, Monitor monitor) {
    this(graph, input, volumes, sink, monitor, null, false);
  }

  public Job(
      Node graph,
      Image input,
      Volumes volumes,
      Sink sink,
      Monitor monitor,
      Projection.Method projection,
      boolean isLazy) {
    this.projection = projection;
    this.isLazy = isLazy;
    this.graph = graph;
    scheduler = new Scheduler(graph);
    this.input = input;
    this.volumes = volumes;
    this.sink = sink;
    cancellation = Cancellation.of(monitor);
    this.monitor = cancellation.latching();
    handsOver = () -> false;
  }

  private Job(
      Job whole,
      Scheduler steps,
      Volumes volumes,
      Sink sink,
      Projection.Method projection,
      BooleanSupplier handsOver) {
    this.handsOver = handsOver;
    this.projection = projection;
    isLazy = whole.isLazy;
    graph = steps.result();
    scheduler = steps;
    input = whole.input;
    this.volumes = volumes;
    this.sink = sink;
    cancellation = whole.cancellation;
    monitor = whole.monitor;
  }

  /** The part of this job that makes one volume. Engines take only such jobs. */
  public Job only(long volume) {
    return new Job(this, scheduler, volumes.only(volume), sink, projection, handsOver);
  }

  /** The same job, whose tiles end in a {@link HandOver} as soon as the condition holds. */
  public Job until(BooleanSupplier condition) {
    return new Job(this, scheduler, volumes, sink, projection, condition);
  }

  /** The same job for dry runs, which keeps no image alive. */
  public Job withoutPixels() {
    Block pixel = Block.allocate(Region.PIXEL, input.type());
    return new Job(graph, pixel, volumes, pixel, Monitor.NONE, projection, isLazy);
  }

  /** The job that makes a projection's next totals. */
  public Job adding(Projection slab, Block totals) {
    return new Job(this, new Scheduler(slab), volumes, totals, null, handsOver);
  }

  /** Fills a block of the volume, for a node at the start of the graph. */
  public void read(Input node, Block block) {
    if (node.own == null) {
      volumes.split(block, input::read);
    } else {
      node.own.read(block);
    }
  }

  /** Takes a block of the volume's result. */
  public void write(Block block) {
    if (graph instanceof Projection) {
      sink.write(block);
    } else {
      volumes.split(block, sink::write);
    }
  }

  /** Throws a CancellationException, or a {@link HandOver}, if it is due. Long loops call this. */
  public void checkCancelled() {
    cancellation.check();
    if (handsOver.getAsBoolean()) {
      throw new HandOver();
    }
  }
}
