package gpufilters.tiling;

import gpufilters.engine.Job;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import gpufilters.image.Streaming;

/** A job cut into the parts that its source and its sink can hold, in the order that suits them. */
final class Slabs {
  private final Job job;
  private final int depth;
  private final int height;
  private final int together;
  private final int perBand;
  private final int bands;

  Slabs(Job job) {
    this.job = job;
    Region target = job.target();
    Streaming source = job.source().streaming();
    long besideHalo = source.planesAtOnce() - 2L * job.operation().halo().on(Axis.Z);
    // Where the halo overflows the source's cache, deep slabs at least read it less often.
    long fromSource =
        besideHalo > 0 && source.planesAtOnce() < job.source().bounds().depth()
            ? besideHalo
            : Integer.MAX_VALUE;
    long fitting = Math.min(fromSource, job.sink().planesAtOnce());
    depth = (int) Math.max(1, Math.min(fitting, target.depth()));
    height = Math.min(source.bandHeight(), target.height());
    together = Math.min(source.volumesTogether(), job.volumes());
    perBand = (target.depth() - 1) / depth + 1;
    bands = (target.height() - 1) / height + 1;
  }

  long count() {
    return (long) job.volumes() * bands * perBand;
  }

  int volume(long index) {
    long group = index / together / perBand / bands;
    return job.firstVolume() + (int) (group * together + index % together);
  }

  Region region(long index) {
    Region target = job.target();
    int z = (int) (index / together % perBand) * depth;
    int y = (int) (index / together / perBand % bands) * height;
    return target
        .with(Axis.Z, target.z() + z, Math.min(depth, target.depth() - z))
        .with(Axis.Y, target.y() + y, Math.min(height, target.height() - y));
  }
}
