package gpufilters.tiling;

import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.graph.Projection;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Region;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;

/** What is left of a job, for a dry run. It holds neither the job's pixels nor its monitor. */
public final class Rehearsal {
  private final Job job;
  private final List<Region> slabs;
  private final List<Region> tiles;

  /** The tiles are of the first slab, and are visited whatever the plan. */
  Rehearsal(Job volume, List<Region> slabs, List<Region> tiles) {
    job = volume.withoutPixels();
    this.slabs = slabs;
    this.tiles = tiles;
  }

  /**
   * Visits a tile of each shape that an engine would get.
   *
   * @throws NoRoomException if the halo alone is too much for the engine
   */
  public void forEachShape(Engine engine, BiConsumer<Job, Region> visitor) {
    Job first = jobFor(slabs.get(0));
    tiles.forEach(tile -> visitor.accept(first, tile));
    for (Region slab : slabs) {
      Job part = jobFor(slab);
      Region made = job.projection == null ? slab : slab.with(Axis.Z, part.graph.bounds());
      Plan plan = Plan.of(part, Collections.singletonList(engine), made);
      plan.samples().forEach(tile -> visitor.accept(part, tile));
    }
  }

  private Job jobFor(Region slab) {
    if (job.projection == null) {
      return job;
    }
    Block totals = Projection.start(job.projection, job.graph.type(), Region.PIXEL);
    return job.adding(new Projection(job.graph, job.projection, slab, totals), totals);
  }
}
