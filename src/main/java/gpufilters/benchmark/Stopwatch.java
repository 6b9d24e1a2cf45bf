package gpufilters.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Times warm runs by one rule for every contestant. Garbage is left to Java, as it is for users.
 */
public final class Stopwatch {
  private static final int FEWEST_RUNS = 5;
  private static final int MOST_RUNS = 201;

  /** A run this many times longer than the time allowed is slow, and one is enough. */
  private static final int SLOW = 10;

  private final double allowedMillis;

  /** Work is warmed up for about this long, and then timed for as long again. */
  public Stopwatch(double seconds) {
    allowedMillis = 1000 * seconds;
  }

  /** How many runs to time, of work that takes this long. */
  public int runsFor(double millis) {
    double affordable = Math.min(FEWEST_RUNS, Math.ceil(SLOW * allowedMillis / millis));
    return (int) Math.max(1, Math.min(Math.max(allowedMillis / millis, affordable), MOST_RUNS));
  }

  /**
   * Returns milliseconds. Work that compiles on first use must already have run once.
   *
   * @param inspection gets the output of each run that counts, after the clock has stopped
   */
  public <T> Spread time(Supplier<T> work, Consumer<T> inspection) {
    List<T> slowOutput = new ArrayList<>();
    double millis = once(work, slowOutput::add);
    if (millis > SLOW * allowedMillis) {
      slowOutput.forEach(inspection);
      return new Spread(millis);
    }
    slowOutput.clear();
    for (double spent = millis; spent < allowedMillis; spent += millis) {
      millis = once(work, output -> {});
    }
    double[] runs = new double[runsFor(millis)];
    for (int i = 0; i < runs.length; i++) {
      runs[i] = once(work, inspection);
    }
    return new Spread(runs);
  }

  /** The milliseconds of a single run. */
  public <T> double once(Supplier<T> work, Consumer<T> inspection) {
    long start = System.nanoTime();
    T output = work.get();
    double millis = (System.nanoTime() - start) / 1e6;
    inspection.accept(output);
    return millis;
  }
}
