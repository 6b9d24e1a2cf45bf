package gpufilters.engine.opencl;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * How fast a device has been running each kernel. Launches are sliced by it, so that none trips a
 * display's watchdog or keeps a cancelled job waiting.
 */
final class Pace {
  private static final double SLICE_SECONDS = 0.04;

  /** For kernels whose groups are slow even alone. Windows resets a card after two seconds. */
  private static final double LONGEST_SLICE_SECONDS = 0.5;

  /** A launch that should be shorter than this is not worth waiting for and timing. */
  private static final double TIMED_FROM_SECONDS = 0.002;

  /** A measurement that includes compiling or waiting for other tiles must not stall the rest. */
  private static final double LARGEST_CHANGE = 4;

  private final double firstGuess;
  private final long cores;
  private final Map<String, Double> workPerSecond = new ConcurrentHashMap<>();

  /** The speed of one group that has a core to itself. */
  private final Map<String, Double> loneWorkPerSecond = new ConcurrentHashMap<>();

  Pace(DeviceInfo device) {
    // A compute unit of a GPU runs 8 to 128 instructions a cycle.
    this(device.cyclesPerSecond() * (device.isGpu() ? 8 : 1), device.cores());
  }

  Pace(double firstGuess, long cores) {
    this.firstGuess = firstGuess;
    this.cores = cores;
  }

  /** The groups that one slice may hold. Fewer than one for each core would end no sooner. */
  long sliceGroups(String kernel, double workPerGroup) {
    double groups = speed(kernel) * sliceSeconds(kernel, workPerGroup) / workPerGroup;
    return Math.max(cores, (long) groups);
  }

  /** No slice ends before one group does. Aiming at less would leave the device nearly idle. */
  private double sliceSeconds(String kernel, double workPerGroup) {
    double lone = workPerGroup / loneWorkPerSecond.getOrDefault(kernel, Double.POSITIVE_INFINITY);
    return Math.max(SLICE_SECONDS, Math.min(3 * lone, LONGEST_SLICE_SECONDS));
  }

  boolean isWorthTiming(String kernel, double work) {
    return work > speed(kernel) * TIMED_FROM_SECONDS;
  }

  /** The rest of a launch may leave most of a device idle, so it counts only if it ran too long. */
  void record(String kernel, long groups, double workPerGroup, double seconds, boolean isRest) {
    if (isRest && seconds < sliceSeconds(kernel, workPerGroup)) {
      return;
    }
    if (groups <= cores) {
      loneWorkPerSecond.put(kernel, workPerGroup / seconds);
    }
    double before = speed(kernel);
    double measured = Math.max(groups * workPerGroup / seconds, before / LARGEST_CHANGE);
    workPerSecond.put(kernel, Math.min(measured, before * LARGEST_CHANGE));
  }

  private double speed(String kernel) {
    return workPerSecond.getOrDefault(kernel, firstGuess);
  }
}
