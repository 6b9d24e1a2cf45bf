package gpufilters.parity;

import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.graph.Node;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;

/**
 * An engine with a budget counted in voxels, which forces small tiles whatever they really need.
 */
public final class SmallTiles implements Engine {
  private final Engine engine;
  private final long voxels;
  private final AtomicInteger tiles = new AtomicInteger();

  /** Room for this share of an image, or for the smallest tile that the planner would cut. */
  public SmallTiles(Engine engine, Node operation, Region image, int parts) {
    this.engine = engine;
    long smallest = 1;
    for (Axis axis : Axis.SPACE) {
      smallest *= Math.min(image.size(axis), Math.max(1, operation.reach().on(axis) / 4));
    }
    voxels = Math.max(smallest, image.voxels() / parts);
  }

  public int tilesFiltered() {
    return tiles.get();
  }

  @Override
  public String name() {
    return engine.name();
  }

  @Override
  public long memoryBudget() {
    return voxels;
  }

  @Override
  public long bytesNeeded(Job job, Region tile) {
    return tile.voxels();
  }

  @Override
  public long preferredTileBytes(Job job) {
    return voxels;
  }

  @Override
  public int lanes() {
    return engine.lanes();
  }

  @Override
  public void filter(Job job, Region tile, DoubleConsumer progress) {
    tiles.incrementAndGet();
    engine.filter(job, tile, progress);
  }
}
