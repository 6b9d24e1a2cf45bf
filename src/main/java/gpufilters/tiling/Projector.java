package gpufilters.tiling;

import gpufilters.engine.Job;
import gpufilters.graph.Projection;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Region;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** Carries the totals of a projection from slab to slab, and writes it after the last. */
final class Projector {
  private final Map<Long, Block> totals = new HashMap<>();

  /**
   * Adds a slab of a job's only volume. After a failure, the same slab can be added again.
   *
   * @param runner fills a region of a job's result
   */
  void add(Job job, long volume, Region slab, BiConsumer<Job, Region> runner) {
    Block before =
        totals.computeIfAbsent(
            volume, key -> Projection.start(job.projection, job.graph.type(), slab));
    Block after = Block.allocate(before.bounds(), before.type());
    Projection projection = new Projection(job.graph, job.projection, slab, before);
    runner.accept(job.adding(projection, after), after.bounds());
    int depth = job.graph.bounds().depth();
    if (slab.end(Axis.Z) < depth) {
      totals.put(volume, after);
      return;
    }
    totals.remove(volume);
    Block plane = projection.finish(after, depth, job.input.isSigned());
    job.write(plane);
    job.sink.finish(job.volumes.boxes(plane.bounds()));
  }
}
