package gpufilters.device;

import gpufilters.engine.Job;
import gpufilters.engine.Parallel;
import gpufilters.engine.opencl.BinaryCache;
import gpufilters.engine.opencl.CacheFolder;
import gpufilters.engine.opencl.DeviceInfo;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One GPU's {@link Contest} with these cores for each kind of job, kept between processes. */
final class Contests {
  /** A card of its own is seldom slower than the cores, so it is doubted later. */
  private static final int DISCRETE_PATIENCE = 64;

  private static final int INTEGRATED_PATIENCE = 16;
  private static final int MOST_KINDS = 1000;
  private static final double FIRST_SAVE_SECONDS = 0.1;

  private final DeviceInfo device;
  private final Map<String, Entry> entries = new ConcurrentHashMap<>();

  Contests(DeviceInfo device) {
    this.device = device;
  }

  /** Times compare only between jobs of about one size, that read and write alike. */
  Entry of(Job job, long budget) {
    String kind =
        String.join(
            " ",
            job.scheduler.kind() + job.projection,
            job.input.getClass().getName(),
            job.input.streaming().getClass().getName(),
            job.sink.getClass().getName(),
            Long.toString(Math.round(2 * Math.log((double) job.volumes.box().voxels()))),
            Long.toString(budget));
    if (entries.size() > MOST_KINDS) {
      entries.clear();
    }
    return entries.computeIfAbsent(kind, Entry::new);
  }

  /** A contest and its file. */
  final class Entry {
    final Contest contest =
        new Contest(device.sharesHostMemory() ? INTEGRATED_PATIENCE : DISCRETE_PATIENCE);

    private final BinaryCache file;
    private double seconds;
    private double nextSave = FIRST_SAVE_SECONDS;

    private Entry(String kind) {
      String machine = device.fingerprint() + "\n" + Parallel.THREADS + "\n";
      file = new BinaryCache(CacheFolder.file("speeds", machine + kind));
      file.load().ifPresent(contest::restore);
    }

    /** Saves ever more seldom, so that a long batch is not disturbed. */
    synchronized void worked(double more) {
      seconds += more;
      if (seconds >= nextSave) {
        nextSave = 1.25 * seconds;
        save();
      }
    }

    void save() {
      DriverThread.submit(() -> file.store(contest.toBytes()));
    }
  }
}
