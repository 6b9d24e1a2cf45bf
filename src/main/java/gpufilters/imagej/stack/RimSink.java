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
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Writes a filter's result over the planes that it still reads. Other tiles need only the rim of a
 * block, so that alone waits until the pixels within reach of it have come. A pixel that comes
 * again is ignored, since it was made from changed neighbours.
 */
final class RimSink implements Sink {
  private final PlaneSink planes;
  private final Region target;
  private final Map<Axis, Integer> reach = new EnumMap<>(Axis.class);
  private final boolean is3D;

  /** One for each plane or, for a 3D filter, one for them all. */
  private final Part[] parts;

  private static final class Part {
    final List<Region> received = new ArrayList<>();
    final List<Rim> rims = new ArrayList<>();
    volatile long pixels;
  }

  private final class Rim {
    final Block pixels;
    final Region readers;
    long awaited;

    Rim(Block block, Region box) {
      pixels = Block.allocate(box, block.type());
      block.read(pixels);
      readers = around(box);
      awaited = readers.voxels();
    }

    void note(List<Region> arrived) {
      for (Region box : arrived) {
        awaited -= box.isApartFrom(readers) ? 0 : readers.intersect(box).voxels();
      }
    }
  }

  /** The depth is the axis along which planes are read, or null. */
  RimSink(PlaneSink planes, Region target, Node graph, Axis depth) {
    this.planes = planes;
    this.target = target;
    Halo halo = graph.reach();
    reach.put(Axis.X, halo.on(Axis.X));
    reach.put(Axis.Y, halo.on(Axis.Y));
    is3D = depth != null;
    if (is3D) {
      reach.put(depth, halo.on(Axis.Z));
    }
    if (graph.mixesColours()) {
      reach.put(Axis.C, StackLayout.RGB);
    }
    parts = new Part[is3D ? 1 : planes.layout.planes()];
    Arrays.setAll(parts, index -> new Part());
  }

  int partCount() {
    return parts.length;
  }

  /** The part that a plane, counted from 0, belongs to. */
  int partOf(int plane) {
    return is3D ? 0 : plane;
  }

  Region box(int part) {
    return is3D ? target : planes.layout.plane(part).with(Axis.X, target).with(Axis.Y, target);
  }

  boolean isStarted(int part) {
    return parts[part].pixels > 0;
  }

  boolean isComplete(int part) {
    return parts[part].pixels == box(part).voxels();
  }

  @Override
  public void write(Block block) {
    if (is3D) {
      take(block);
    } else {
      block.forEachPlane(this::take);
    }
  }

  private void take(Block block) {
    Part part = parts[partOf(planes.layout.index(block.bounds()))];
    List<Region> fresh = Collections.singletonList(block.bounds());
    synchronized (part) {
      for (Region earlier : part.received) {
        fresh = without(fresh, earlier);
      }
    }
    Region core = core(block.bounds());
    List<Rim> rims = new ArrayList<>();
    without(fresh, core).forEach(box -> rims.add(new Rim(block, box)));
    fresh.forEach(box -> store(block, box.intersect(core)));
    List<Block> free = enter(part, around(block.bounds()), fresh, rims);
    Parallel.forEach(free.size(), i -> planes.write(free.get(i)));
  }

  /** Returns the rims that nothing reads any more. */
  private static List<Block> enter(Part part, Region near, List<Region> fresh, List<Rim> rims) {
    List<Block> free = new ArrayList<>();
    synchronized (part) {
      List<Region> neighbours =
          part.received.stream().filter(box -> !box.isApartFrom(near)).collect(Collectors.toList());
      rims.forEach(rim -> rim.note(neighbours));
      part.received.addAll(fresh);
      part.rims.addAll(rims);
      part.rims.forEach(rim -> rim.note(fresh));
      part.rims.stream().filter(rim -> rim.awaited == 0).forEach(rim -> free.add(rim.pixels));
      part.rims.removeIf(rim -> rim.awaited == 0);
      part.pixels += fresh.stream().mapToLong(Region::voxels).sum();
    }
    return free;
  }

  private static List<Region> without(List<Region> boxes, Region hole) {
    return boxes.stream().allMatch(box -> box.isApartFrom(hole))
        ? boxes
        : boxes.stream().flatMap(box -> box.without(hole).stream()).collect(Collectors.toList());
  }

  /** What is filtered together with a box. */
  private Region whole(Region box) {
    return box(partOf(planes.layout.index(box)));
  }

  /** The outputs that read some pixel of a box. */
  private Region around(Region box) {
    Region grown = box;
    for (Axis axis : reach.keySet()) {
      int margin = reach.get(axis);
      grown = grown.with(axis, box.start(axis) - margin, box.size(axis) + 2 * margin);
    }
    return whole(box).intersect(grown);
  }

  /** The part of a block that no other reads. */
  private Region core(Region block) {
    Region whole = whole(block);
    Region core = block;
    for (Axis axis : reach.keySet()) {
      int before = block.start(axis) > whole.start(axis) ? reach.get(axis) : 0;
      int after = block.end(axis) < whole.end(axis) ? reach.get(axis) : 0;
      core =
          core.with(
              axis, block.start(axis) + before, Math.max(0, block.size(axis) - before - after));
    }
    return core;
  }

  private void store(Block block, Region box) {
    if (box.voxels() > 0) {
      int rows = box.width() == block.bounds().width() ? box.height() : 1;
      box.forEachCell(
          Region.ofSize(box.width(), rows, 1),
          run -> planes.write(block.from(block.bounds().offset(run), run)));
    }
  }
}
