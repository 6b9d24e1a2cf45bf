package gpufilters.engine.opencl;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * How fast a device has been running each kernel. Launches are sliced by it, so that none trips a
 * display's watchdog or keeps a cancelled job waiting.
 */
final class Pace {
  private static final double SLICE_SECONDS = 0.04;

  /** A launch that should be shorter than this is not worth waiting for and timing. */
  private static final double TIMED_FROM_SECONDS = 0.002;

  /** A measurement that includes compiling or waiting for other tiles must not stall the rest. */
  private static final double LARGEST_CHANGE = 4;

  private final double firstGuess;
  private final Map<String, Double> workPerSecond = new ConcurrentHashMap<>();

  Pace(DeviceInfo device) {
    // A compute unit of a GPU runs 8 to 128 instructions a cycle.
    firstGuess = device.cyclesPerSecond() * (device.isGpu() ? 8 : 1);
  }

  /** The work that one slice of a launch may hold. */
  double sliceWork(String kernel) {
    return speed(kernel) * SLICE_SECONDS;
  }

  boolean isWorthTiming(String kernel, double work) {
    return work > speed(kernel) * TIMED_FROM_SECONDS;
  }

  /** The rest of a launch may leave most of a device idle, so it counts only if it ran too long. */
  void record(String kernel, double work, double seconds, boolean isRest) {
    if (isRest && seconds < SLICE_SECONDS) {
      return;
    }
    double before = speed(kernel);
    double measured = Math.max(work / seconds, before / LARGEST_CHANGE);
    workPerSecond.put(kernel, Math.min(measured, before * LARGEST_CHANGE));
  }

  private double speed(String kernel) {
    return workPerSecond.getOrDefault(kernel, firstGuess);
  }
}
