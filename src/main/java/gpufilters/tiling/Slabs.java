package gpufilters.tiling;

import gpufilters.engine.Job;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import gpufilters.image.Streaming;

/** A job cut into the parts that its input and its sink can hold, in the order that suits them. */
final class Slabs {
  /** A projection's tiles span their slab's depth, so these bound a tile and the totals. */
  private static final long PROJECTED_BYTES =
      Math.min(Runtime.getRuntime().maxMemory() / 16, 256 << 20);

  private static final int PROJECTED_PLANES = 1024;
  private static final int PROJECTED_AREA = 1 << 26;

  private final long volumes;
  private final Region target;
  private final int depth;
  private final int height;
  private final int together;
  private final int perBand;
  private final int bands;

  Slabs(Job job) {
    volumes = job.volumes.count();
    target = job.volumes.target();
    Streaming input = job.input.streaming();
    // The colours of an RGB plane follow each other in a flat volume, and else in three volumes.
    int colours = job.input.isRgb() && job.volumes.box().size(Axis.C) % 3 == 0 ? 3 : 1;
    int perPlane = job.volumes.isFlat() ? colours : 1;
    together = colours / perPlane;
    long besideHalo = input.planesAtOnce() - 2L * job.graph.reach().on(Axis.Z);
    // Where the halo overflows the input's cache, deep slabs at least read it less often.
    long fromInput = besideHalo > 0 ? besideHalo : Integer.MAX_VALUE;
    int rows =
        job.projection == null ? Integer.MAX_VALUE : Math.max(1, PROJECTED_AREA / target.width());
    height = Math.min(Math.min(input.bandHeight(), rows), target.height());
    long intoSink = job.projection == null ? job.sink.planesAtOnce() : projectedAtOnce(job);
    depth = (int) Math.max(1, Math.min(Math.min(fromInput, intoSink) * perPlane, target.depth()));
    perBand = (target.depth() - 1) / depth + 1;
    bands = (target.height() - 1) / height + 1;
  }

  private long projectedAtOnce(Job job) {
    long fitting = PROJECTED_BYTES / ((long) target.width() * height * job.input.type().bytes());
    return Math.max(Math.min(fitting, PROJECTED_PLANES), job.graph.reach().on(Axis.Z));
  }

  long count() {
    return volumes * bands * perBand;
  }

  long volume(long index) {
    long group = index / together / perBand / bands;
    return group * together + index % together;
  }

  Region region(long index) {

    int z = (int) (index / together % perBand) * depth;
    int y = (int) (index / together / perBand % bands) * height;
    return target
        .with(Axis.Z, target.z() + z, Math.min(depth, target.depth() - z))
        .with(Axis.Y, target.y() + y, Math.min(height, target.height() - y));
  }
}
