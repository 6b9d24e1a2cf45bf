package gpufilters.engine.host;

import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.Parallel;
import gpufilters.image.Heap;
import gpufilters.image.Region;
import java.util.Optional;
import java.util.function.DoubleConsumer;

/** Filters in plain Java on all cores. docs/java-engine.md describes its methods. */
public final class HostEngine implements Engine {
  /** A tile of this size, its result and a float copy stay in or near one core's cache. */
  private static final long TILE_BYTES = 1 << 19;

  /** More tiles at once gain little, because idle threads join the ones that run. */
  private static final long COMFORTABLE_BYTES = 40 << 20;

  /** Garbage counts as used heap, so a heap that looks full is still trusted with this share. */
  private static final int LEAST_SHARE_OF_HEAP = 8;

  private final long leastBudget;

  public HostEngine() {
    this(0);
  }

  private HostEngine(long leastBudget) {
    this.leastBudget = leastBudget;
  }

  /** An engine that gives a tile these bytes, if the heap has them once garbage is collected. */
  public static Optional<Engine> taking(long bytes) {
    System.gc();
    return bytes > Heap.free() ? Optional.empty() : Optional.of(new HostEngine(bytes));
  }

  @Override
  public String name() {
    return "Java (" + Parallel.THREADS + (Parallel.THREADS == 1 ? " thread)" : " threads)");
  }

  @Override
  public String waysToMoreRoom() {
    return "or give ImageJ or Java more memory";
  }

  /** Half the free heap: the result and the planes of a virtual stack need the rest. */
  @Override
  public long memoryBudget() {
    long least = Math.max(leastBudget, Runtime.getRuntime().maxMemory() / LEAST_SHARE_OF_HEAP);
    return Math.max(Heap.free() / 2, least);
  }

  /** Less in a tight heap, where the result, not yet allocated, takes most of what is free. */
  @Override
  public long comfortableBytes() {
    return Math.min(COMFORTABLE_BYTES, memoryBudget() / 8);
  }

  @Override
  public long bytesNeeded(Job job, Region tile) {
    return new HostProgram(job, tile).peakBytes();
  }

  @Override
  public long preferredTileBytes(Job job) {
    Region image = job.graph.bounds();
    int bytes = job.input.type().bytes();
    boolean transforms =
        image.voxels() > TILE_BYTES / bytes
            && new HostProgram(job, Region.PIXEL.centredIn(image)).transforms();
    return transforms ? FourierSum.TILE_VOXELS * bytes : TILE_BYTES;
  }

  @Override
  public int lanes() {
    return Parallel.THREADS;
  }

  @Override
  public void filter(Job job, Region tile, DoubleConsumer progress) {
    new HostProgram(job, tile).run(progress);
  }
}
