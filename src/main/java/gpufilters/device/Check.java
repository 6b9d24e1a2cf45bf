package gpufilters.device;

import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.graph.Node;
import gpufilters.graph.Scheduler;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Volumes;
import java.util.Random;

/** A graph on noise, for which an engine must give the Java engine's pixels. */
public final class Check {
  /** Where the engines may round differently: the share of the largest value that they may err. */
  private static final float TOLERANCE = 1e-4f;

  private final PixelType type;
  private final Node graph;
  private final Region target;

  Check(PixelType type, Node graph) {
    this(type, graph, graph.bounds());
  }

  /** The type is that of the graph's input. Only the target is compared. */
  public Check(PixelType type, Node graph, Region target) {
    this.type = type;
    this.graph = graph;
    this.target = target;
  }

  /** It is lazy, since the job that waits for the check may hold the device's memory. */
  public Job job(Block result) {
    Block noise = noise(type, new Scheduler(graph).volume());
    return new Job(graph, noise, new Volumes(target, Axis.Z), result, Monitor.NONE, null, true);
  }

  public Region target() {
    return target;
  }

  public boolean passesOn(Engine engine) {
    return agree(resultOf(engine), resultOf(new HostEngine()), new Scheduler(graph).isExact());
  }

  private Block resultOf(Engine engine) {
    Block result = Block.allocate(target, graph.type());
    engine.filter(job(result), target, share -> {});
    return result;
  }

  /** Every level of an integer type, or floats that use all their digits. */
  private static Block noise(PixelType type, Region bounds) {
    Block noise = Block.allocate(bounds, type);
    Random random = new Random(1);
    double range = type.isInteger() ? type.maxLevel() : 1000;
    for (int i = 0; i < bounds.voxels(); i++) {
      noise.set(i, range * random.nextFloat());
    }
    return noise;
  }

  private static boolean agree(Block actual, Block expected, boolean exactly) {
    int voxels = (int) expected.bounds().voxels();
    float allowed = !exactly && expected.type().isInteger() ? 1 : 0;
    for (int i = 0; i < voxels && !exactly && !expected.type().isInteger(); i++) {
      allowed = Math.max(allowed, TOLERANCE * Math.abs(expected.get(i)));
    }
    for (int i = 0; i < voxels; i++) {
      if (!(Math.abs(actual.get(i) - expected.get(i)) <= allowed)) {
        return false;
      }
    }
    return true;
  }
}
