package gpufilters.imagej.stack;

import gpufilters.engine.Parallel;
import gpufilters.graph.Halo;
import gpufilters.graph.Node;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Writes a 2D filter's result over the planes that it still reads. Other tiles need only the rim of
 * a block, so that alone waits until its plane is complete. A pixel that comes again is ignored,
 * since it was made from changed neighbours.
 */
final class RimSink implements Sink {
  private final PlaneSink planes;
  private final Region target;
  private final Halo reach;
  private final boolean mixesColours;
  private final Plane[] states;

  private static final class Plane {
    final List<Region> received = new ArrayList<>();
    final List<Block> rims = new ArrayList<>();
    long pixels;
  }

  RimSink(PlaneSink planes, Region target, Node graph) {
    this.planes = planes;
    this.target = target;
    reach = graph.reach();
    mixesColours = graph.mixesColours();
    states = new Plane[planes.layout.planes()];
    Arrays.setAll(states, index -> new Plane());
  }

  boolean isStarted(int plane) {
    return states[plane].pixels > 0;
  }

  boolean isComplete(int plane) {
    return states[plane].pixels == (long) target.width() * target.height() * planes.layout.colours;
  }

  @Override
  public void write(Block block) {
    block.forEachPlane(this::take);
  }

  private void take(Block block) {
    int index = planes.layout.index(block.bounds());
    Plane plane = states[index];
    List<Region> fresh = Collections.singletonList(block.bounds());
    synchronized (plane) {
      for (Region earlier : plane.received) {
        fresh = without(fresh, earlier);
      }
    }
    Region core = core(block.bounds());
    List<Block> rims = new ArrayList<>();
    for (Region rim : without(fresh, core)) {
      rims.add(Block.allocate(rim, block.type()));
      block.read(rims.get(rims.size() - 1));
    }
    fresh.forEach(part -> store(block, part.intersect(core)));
    synchronized (plane) {
      plane.received.addAll(fresh);
      plane.rims.addAll(rims);
      plane.pixels += fresh.stream().mapToLong(Region::voxels).sum();
      if (isComplete(index)) {
        Parallel.forEach(plane.rims.size(), i -> planes.write(plane.rims.get(i)));
        plane.rims.clear();
      }
    }
  }

  private static List<Region> without(List<Region> boxes, Region hole) {
    return boxes.stream().allMatch(box -> box.isApartFrom(hole))
        ? boxes
        : boxes.stream().flatMap(box -> box.without(hole).stream()).collect(Collectors.toList());
  }

  /** The part of a block that no other reads. There is none if one colour is read for another. */
  private Region core(Region block) {
    Region core = mixesColours ? block.withSize(Axis.Z, 0) : block;
    for (Axis axis : new Axis[] {Axis.X, Axis.Y}) {
      int before = block.start(axis) > target.start(axis) ? reach.on(axis) : 0;
      int after = block.end(axis) < target.end(axis) ? reach.on(axis) : 0;
      core =
          core.with(
              axis, block.start(axis) + before, Math.max(0, block.size(axis) - before - after));
    }
    return core;
  }

  private void store(Block block, Region part) {
    if (part.voxels() > 0) {
      Region run = part.width() == block.bounds().width() ? part : part.withSize(Axis.Y, 1);
      part.forEachCell(run, rows -> planes.write(block.from(block.bounds().offset(rows), rows)));
    }
  }
}
