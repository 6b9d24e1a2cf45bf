package gpufilters.tiling;

import gpufilters.engine.Job;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import gpufilters.image.Streaming;

/** A job cut into the parts that its input and its sink can hold, in the order that suits them. */
final class Slabs {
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
    long fitting = Math.min(fromInput, job.sink.planesAtOnce()) * perPlane;
    depth = (int) Math.max(1, Math.min(fitting, target.depth()));
    height = Math.min(input.bandHeight(), target.height());
    perBand = (target.depth() - 1) / depth + 1;
    bands = (target.height() - 1) / height + 1;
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
