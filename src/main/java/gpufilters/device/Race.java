package gpufilters.device;

import gpufilters.tiling.TileRunner;
import java.util.function.LongSupplier;

/** Times what is left of a job, and tells when it has fallen behind another engine's pace. */
final class Race {
  /** Past this share of a job, another engine's first tiles would cost more than they save. */
  static final double LAST_HAND_OVER = 0.75;

  /** In nanoseconds. Tests make a device slow by a clock of their own. */
  static volatile LongSupplier clock = System::nanoTime;

  private final TileRunner runner;
  private final long start = clock.getAsLong();
  private final double firstShare;
  private volatile boolean lost;

  Race(TileRunner runner) {
    this.runner = runner;
    firstShare = runner.shareDone();
  }

  double seconds() {
    return 1e-9 * (clock.getAsLong() - start);
  }

  /** The share of the job that was made since the start. */
  double share() {
    return Math.max(0, runner.shareDone() - firstShare);
  }

  /** Once true, this stays true. The other engine would take so many seconds for the whole job. */
  boolean isBehind(double wholeSeconds, double slack) {
    if (runner.shareDone() < LAST_HAND_OVER && seconds() > share() * wholeSeconds + slack) {
      lost = true;
    }
    return lost;
  }

  boolean isLost() {
    return lost;
  }
}
