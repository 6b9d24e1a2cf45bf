package gpufilters.tiling;

import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.graph.Brightness;
import gpufilters.graph.Projection;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A slab cut into a grid of tiles that every one of some engines has room for. */
public final class Plan {
  /** Tiles shrink for speed only while their halos add no more than this to the pixels read. */
  private static final double TOLERATED_OVERHEAD = 1.35;

  /** What one more row costs to copy, in pixels. It keeps tiles wide. */
  private static final int ROW_COST = 32;

  /**
   * Room for two tiles lets one travel while the other is filtered. More cost more than they gain.
   */
  private static final int OVERLAPPED_TILES = 2;

  private static final Axis[] CUT_ORDER = {Axis.Z, Axis.Y, Axis.X};

  private final Job job;
  private final List<Engine> engines;
  private final Region slab;
  private final Region tile;

  private Plan(Job job, List<Engine> engines, Region slab, Region tile) {
    this.job = job;
    this.engines = engines;
    this.slab = slab;
    this.tile = tile;
  }

  /**
   * Halves the tile, each time across the axis where that adds the least halo.
   *
   * @throws NoRoomException if the halo alone is too much for an engine
   */
  static Plan of(Job job, List<Engine> engines, Region slab) {
    Plan plan = fastest(job, engines, slab);
    if (plan.count() == 1 && plan.lacksRoomFor(1) == null) {
      return plan;
    }
    while (true) {
      Plan halved = plan.halved();
      double halvedReads = halved == null ? Double.POSITIVE_INFINITY : halved.pixelsRead();
      boolean overlaps = plan.count() > 1 && halvedReads <= TOLERATED_OVERHEAD * plan.pixelsRead();
      Engine cramped = plan.lacksRoomFor(overlaps ? OVERLAPPED_TILES : 1);
      if (cramped == null) {
        return plan;
      }
      if (halved == null) {
        throw new NoRoomException(cramped, plan.bytesNeeded(cramped));
      }
      plan = halved;
    }
  }

  /** The plan where memory is plentiful. */
  private static Plan fastest(Job job, List<Engine> engines, Region slab) {
    Plan plan = new Plan(job, engines, slab, slab);
    double affordable = TOLERATED_OVERHEAD * plan.pixelsRead();
    long preferredVoxels =
        engines.stream().mapToLong(engine -> engine.preferredTileBytes(job)).min().orElse(0)
            / job.input.type().bytes();
    if (job.graph instanceof Projection) {
      preferredVoxels = preferredVoxels * slab.depth() / ((Projection) job.graph).planes;
    }
    while (plan.tile.voxels() > preferredVoxels) {
      Plan halved = plan.halved();
      if (halved == null || halved.pixelsRead() > affordable) {
        break;
      }
      plan = halved;
    }
    return plan;
  }

  /** The bytes of the tile that is chosen where memory is plentiful. */
  public static long bytesWanted(Job job, Engine engine) {
    return fastest(job, Collections.singletonList(engine), job.volumes.target())
        .bytesNeeded(engine);
  }

  /** The bytes that the smallest tile does not exceed. */
  public static long leastBytes(Job job, Engine engine) {
    Region tile = job.volumes.target();
    for (Axis axis : Axis.SPACE) {
      tile = tile.with(axis, tile.start(axis), Math.min(tile.size(axis), thinnest(job, axis)));
    }
    return new Plan(job, Collections.singletonList(engine), job.volumes.target(), tile)
        .bytesNeeded(engine);
  }

  /** A tile far thinner than its halo saves next to no memory, and multiplies the work. */
  private static int thinnest(Job job, Axis axis) {
    boolean holdsWords = axis == Axis.Z && job.graph instanceof Projection;
    return holdsWords
        ? job.graph.bounds().depth()
        : Math.max(grain(job, axis), job.graph.reach().on(axis) / 4);
  }

  private static int grain(Job job, Axis axis) {
    return axis == Axis.Z && job.graph.mixesColours() ? Brightness.COLOURS : 1;
  }

  private Plan halved() {
    Plan best = null;
    for (Axis axis : CUT_ORDER) {
      if (tile.size(axis) > thinnest(job, axis)) {
        int grain = grain(job, axis);
        Region half = tile.withSize(axis, (tile.size(axis) / grain + 1) / 2 * grain);
        Plan candidate = new Plan(job, engines, slab, half);
        if (best == null || candidate.pixelsRead() < best.pixelsRead()) {
          best = candidate;
        }
      }
    }
    return best;
  }

  private double pixelsRead() {
    double pixels = 1;
    for (Axis axis : Axis.SPACE) {
      long halo = 2L * job.graph.reach().on(axis);
      long perTile = Math.min(halo, job.graph.bounds().size(axis) - tile.size(axis));
      pixels *= slab.size(axis) + (perTile + (axis == Axis.X ? ROW_COST : 0.0)) * count(axis);
    }
    return pixels;
  }

  private Engine lacksRoomFor(int tiles) {
    return engines.stream()
        .filter(
            engine -> bytesNeeded(engine) > engine.memoryBudget() / Math.min(tiles, engine.lanes()))
        .findFirst()
        .orElse(null);
  }

  /** A tile in the middle has the widest halo; under wrap, one in a corner has the most pieces. */
  private long bytesNeeded(Engine engine) {
    Region middle = tile.centredIn(job.graph.bounds());
    Region corner = tile;
    for (Axis axis : Axis.SPACE) {
      corner = corner.with(axis, 0, tile.size(axis));
    }
    long inMiddle = engine.bytesNeeded(job, middle);
    return middle.equals(corner) ? inMiddle : Math.max(inMiddle, engine.bytesNeeded(job, corner));
  }

  /** How many of these tiles an engine can run at once. */
  int lanes(Engine engine) {
    if (count() == 1) {
      return 1;
    }
    long fitting = engine.comfortableBytes() / Math.max(1, bytesNeeded(engine));
    return (int) Math.min(engine.lanes(), Math.max(1, fitting));
  }

  /** Whether several tiles write to one plane. */
  boolean sharesPlanes() {
    return count(Axis.X) > 1 || count(Axis.Y) > 1;
  }

  long count() {
    return slab.cellCount(tile);
  }

  private int count(Axis axis) {
    return slab.cellCount(tile, axis);
  }

  /** The tiles are numbered in the order of their pixels. */
  Region tile(long index) {
    return slab.cell(tile, index);
  }

  /** The number of the last tile that holds any of a region. */
  long lastTouching(Region region) {
    long index = 0;
    for (Axis axis : CUT_ORDER) {
      index = index * count(axis) + (region.end(axis) - 1 - slab.start(axis)) / tile.size(axis);
    }
    return index;
  }

  /** The tiles that are first, in the middle or last on each axis. */
  Stream<Region> samples() {
    LongStream indices = LongStream.of(0);
    for (Axis axis : CUT_ORDER) {
      int count = count(axis);
      indices =
          indices.flatMap(i -> LongStream.of(0, count / 2, count - 1).map(k -> i * count + k));
    }
    return indices.distinct().mapToObj(this::tile);
  }
}
