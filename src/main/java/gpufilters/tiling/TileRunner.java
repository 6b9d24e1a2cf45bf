package gpufilters.tiling;

import gpufilters.engine.Engine;
import gpufilters.engine.HandOver;
import gpufilters.engine.Job;
import gpufilters.engine.Parallel;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Streams a job through engines: slab by slab, each slab's tiles side by side. */
public final class TileRunner {
  /** Fewer voxels are allocated before another thread could wake. */
  private static final int WORTH_PREPARING = 1 << 20;

  private final Job job;
  private final Slabs slabs;
  private final Projector projector = new Projector();
  private final AtomicLong voxelsDone = new AtomicLong();
  private final Set<String> makers = Collections.synchronizedSet(new LinkedHashSet<>());

  /** What is made of the slab in hand. */
  private final List<Prefix> prefixes = new ArrayList<>();

  private List<Region> handedOver = Collections.emptyList();
  private long voxelsReported;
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
    run(engines, () -> false);
  }

  /**
   * The same until the condition holds, which running tiles poll.
   *
   * @throws HandOver then, or if an engine gives up. The next call skips the finished tiles.
   */
  public void run(List<Engine> engines, BooleanSupplier handsOver) {
    voxelsReported = Math.max(voxelsReported, voxelsDone.get());
    while (slabsDone < slabs.count()) {
      long volume = slabs.volume(slabsDone);
      Job part = job.only(volume).until(handsOver);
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
      prefixes.clear();
      slabsDone++;
      voxelsOfSlabsDone += slab.voxels();
    }
  }

  /** The finished share of the job, from 0 to 1. Any thread may ask. */
  public double shareDone() {
    return voxelsDone.get() / (double) job.volumes.box().voxels();
  }

  /** The names of the engines whose pixels are in the result. */
  public String makers() {
    return String.join(" + ", makers);
  }

  /** What is left of a job that is not finished. */
  public Rehearsal rehearsal() {
    List<Region> left = Arrays.asList(slabs.region(slabsDone), slabs.region(slabs.count() - 1));
    return new Rehearsal(job.only(slabs.volume(slabsDone)), left, handedOver);
  }

  private void runSlab(List<Engine> engines, Job part, Region read, Region slab) {
    weight = read.voxels() / (double) slab.voxels();
    Plan plan = Plan.of(part, engines, slab);
    List<Runnable> workers = new ArrayList<>();
    AtomicLong nextTile = new AtomicLong();
    AtomicLong firstUnfinished = new AtomicLong(plan.count());
    AtomicInteger nextPlane = new AtomicInteger();
    Runnable preparePlanes = () -> preparePlanes(part, slab, nextPlane);
    for (Engine engine : lanes(plan, engines)) {
      workers.add(
          () -> {
            // Lanes that write to the same planes would otherwise queue up at each new one.
            if (plan.sharesPlanes()) {
              preparePlanes.run();
            }
            runLane(plan, engine, part, nextTile, firstUnfinished);
          });
    }
    // The JVM zeroes a new plane on one thread, so that starts first, beside the uploads.
    if (plan.sharesPlanes() || slab.voxels() >= WORTH_PREPARING) {
      workers.add(0, () -> Parallel.forEach(slab.depth(), plane -> preparePlanes.run()));
    }
    String names = engines.stream().map(Engine::name).collect(Collectors.joining(" + "));
    try {
      Parallel.forEach(workers.size(), workers.size(), index -> workers.get(index).run());
    } catch (HandOver e) {
      handedOver = Collections.singletonList(plan.tile(firstUnfinished.get()));
      // A projection starts each try with new totals.
      if (job.projection == null) {
        prefixes.add(new Prefix(names, plan, firstUnfinished.get()));
      }
      throw e;
    }
    makers.add(names);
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

  private void runLane(
      Plan plan, Engine engine, Job part, AtomicLong nextTile, AtomicLong unfinished) {
    long i = nextTile.getAndIncrement();
    try {
      for (; i < plan.count(); i = nextTile.getAndIncrement()) {
        runTile(engine, part, plan.tile(i));
      }
    } finally {
      unfinished.accumulateAndGet(i, Math::min);
      // After a failure, the other lanes stop at their next tile.
      nextTile.set(plan.count());
    }
  }

  private void runTile(Engine engine, Job part, Region tile) {
    part.checkCancelled();
    AtomicLong reported = new AtomicLong();
    double voxels = weight * tile.voxels();
    if (!isMade(tile)) {
      engine.filter(part, tile, share -> advance(reported, (long) (share * voxels)));
    }
    advance(reported, (long) voxels);
  }

  private boolean isMade(Region tile) {
    for (Prefix prefix : prefixes) {
      if (prefix.covers(tile)) {
        makers.add(prefix.engines);
        return true;
      }
    }
    return false;
  }

  /** Work that is done a second time is not reported again. */
  private void advance(AtomicLong reported, long voxels) {
    long gain = voxels - reported.getAndAccumulate(voxels, Math::max);
    long done = gain > 0 ? voxelsDone.addAndGet(gain) : 0;
    if (done > voxelsReported) {
      job.monitor.progress(done / (double) job.volumes.box().voxels());
    }
  }
}
