package gpufilters.tiling;

import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.Parallel;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Streams a job through engines: slab by slab, each slab's tiles side by side. */
public final class TileRunner {
  /** Fewer voxels are allocated before another thread could wake. */
  private static final int WORTH_PREPARING = 1 << 20;

  private final Job job;
  private final Slabs slabs;
  private final Projector projector = new Projector();
  private final AtomicLong voxelsDone = new AtomicLong();
  private long slabsDone;
  private long voxelsOfSlabsDone;

  /** How many voxels of the slab each voxel of a tile stands for. */
  private double weight;

  public TileRunner(Job job) {
    this.job = job;
    slabs = new Slabs(job);
  }

  /**
   * Runs what is left of the job. After a failure it can be called again with other engines, and
   * goes on from the slab that failed.
   *
   * @throws NoRoomException before any work, if the halo alone is too much for an engine
   */
  public void run(List<Engine> engines) {
    while (slabsDone < slabs.count()) {
      long volume = slabs.volume(slabsDone);
      Job part = job.only(volume);
      Region slab = slabs.region(slabsDone);
      voxelsDone.set(voxelsOfSlabsDone);
      job.input.streaming().begin(slab);
      try {
        if (job.projection == null) {
          runSlab(engines, part, slab, slab);
          job.sink.finish(part.volumes.boxes(slab));
        } else {
          projector.add(part, volume, slab, (step, totals) -> runSlab(engines, step, slab, totals));
        }
      } finally {
        // An interrupt also makes reading and writing fail, which is no fault of the files.
        job.checkCancelled();
      }
      slabsDone++;
      voxelsOfSlabsDone += slab.voxels();
    }
  }

  private void runSlab(List<Engine> engines, Job part, Region read, Region slab) {
    weight = read.voxels() / (double) slab.voxels();
    Plan plan = Plan.of(part, engines, slab);
    List<Runnable> workers = new ArrayList<>();
    AtomicLong nextTile = new AtomicLong();
    AtomicInteger nextPlane = new AtomicInteger();
    Runnable preparePlanes = () -> preparePlanes(part, slab, nextPlane);
    for (Engine engine : lanes(plan, engines)) {
      workers.add(
          () -> {
            // Lanes that write to the same planes would otherwise queue up at each new one.
            if (plan.sharesPlanes()) {
              preparePlanes.run();
            }
            runLane(plan, engine, part, nextTile);
          });
    }
    // The JVM zeroes a new plane on one thread, so that starts first, beside the uploads.
    if (plan.sharesPlanes() || slab.voxels() >= WORTH_PREPARING) {
      workers.add(0, () -> Parallel.forEach(slab.depth(), plane -> preparePlanes.run()));
    }
    Parallel.forEach(workers.size(), workers.size(), index -> workers.get(index).run());
  }

  /** Engines take turns, so that each gets a thread even where there are few. */
  private static List<Engine> lanes(Plan plan, List<Engine> engines) {
    List<Engine> lanes = new ArrayList<>();
    int[] limits = engines.stream().mapToInt(plan::lanes).toArray();
    for (int round = 0; round < Parallel.THREADS; round++) {
      for (int i = 0; i < limits.length; i++) {
        if (round < limits[i] && lanes.size() < plan.count()) {
          lanes.add(engines.get(i));
        }
      }
    }
    return lanes;
  }

  private void preparePlanes(Job part, Region slab, AtomicInteger next) {
    for (int plane = next.getAndIncrement(); plane < slab.depth(); plane = next.getAndIncrement()) {
      job.checkCancelled();
      part.sink.prepare(part.volumes.boxes(slab.plane(plane)).get(0));
    }
  }

  private void runLane(Plan plan, Engine engine, Job part, AtomicLong nextTile) {
    try {
      for (long i = nextTile.getAndIncrement(); i < plan.count(); i = nextTile.getAndIncrement()) {
        runTile(engine, part, plan.tile(i));
      }
    } finally {
      // After a failure, the other lanes stop at their next tile.
      nextTile.set(plan.count());
    }
  }

  private void runTile(Engine engine, Job part, Region tile) {
    job.checkCancelled();
    AtomicLong reported = new AtomicLong();
    double voxels = weight * tile.voxels();
    engine.filter(part, tile, share -> advance(reported, (long) (share * voxels)));
    advance(reported, (long) voxels);
  }

  private void advance(AtomicLong reported, long voxels) {
    long gain = voxels - reported.getAndAccumulate(voxels, Math::max);
    if (gain > 0) {
      double total = (double) job.volumes.box().voxels();
      job.monitor.progress(voxelsDone.addAndGet(gain) / total);
    }
  }
}
