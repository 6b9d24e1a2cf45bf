package gpufilters.device;

import gpufilters.FilterException;
import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.opencl.DeviceInfo;
import gpufilters.engine.opencl.Family;
import gpufilters.engine.opencl.OpenClDevice;
import gpufilters.image.Region;
import java.util.List;
import java.util.Optional;

/** An OpenCL device that a user can ask for, and what is known of its health. */
final class Candidate {
  /** How a job uses the device. */
  enum Use {
    /** By auto, which hands the job over where it would wait for a check or a compiler. */
    WARM,
    /** By auto, which waits. */
    WAITING,
    NAMED
  }

  private final int index;
  private final OpenClDevice device;
  private final Contests contests;
  private final Health health;
  private volatile boolean examined;
  private Optional<String> fault = Optional.empty();

  Candidate(int index, DeviceInfo info) {
    this.index = index;
    device = new OpenClDevice(info);
    contests = new Contests(info);
    health = new Health(device);
  }

  Contests contests() {
    return contests;
  }

  Health health() {
    return health;
  }

  Merit merit() {
    DeviceInfo info = info();
    return new Merit(
        info.isGpu(),
        info.sharesHostMemory(),
        info.isSecondChoice(),
        info.memory(),
        info.cyclesPerSecond());
  }

  int index() {
    return index;
  }

  DeviceInfo info() {
    return device.info();
  }

  long budget() {
    return Settings.memoryBudget() > 0 ? Settings.memoryBudget() : device.defaultBudget();
  }

  Engine engine(Use use) {
    return engine(use, budget());
  }

  Engine engine(Use use, long budget) {
    return use == Use.WARM
        ? device.warmEngine(budget, health::admitIfChecked)
        : device.engine(budget, use == Use.NAMED ? health::admitNamed : health::admit);
  }

  void open() {
    device.open();
  }

  List<Runnable> builds(Job job, Region tile) {
    return device.builds(job, tile, budget(), health::admit);
  }

  /** Whether {@link #fault} has its answer. */
  boolean isExamined() {
    return examined;
  }

  /** Why the device is of no use at all, if so. The first call may run the self-test. */
  synchronized Optional<String> fault() {
    return examined ? fault : examine(false);
  }

  /** Runs the self-test again, unless it killed its process, and lets its result stand. */
  synchronized Optional<String> retest() {
    return examine(true);
  }

  /** The same, even after a crash. */
  synchronized Optional<String> retry() {
    health.forgive(Family.CONVERSIONS);
    return retest();
  }

  private Optional<String> examine(boolean afresh) {
    try {
      fault = afresh ? health.recheck(Family.CONVERSIONS) : health.fault(Family.CONVERSIONS);
    } catch (FilterException e) {
      fault = Optional.of("its self-test failed: " + e.getMessage());
    }
    examined = true;
    return fault;
  }
}
