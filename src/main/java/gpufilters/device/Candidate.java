package gpufilters.device;

import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.opencl.DeviceInfo;
import gpufilters.engine.opencl.OpenClDevice;
import gpufilters.image.Region;
import java.util.List;
import java.util.Optional;

/** An OpenCL device that a user can ask for, and what is known of its health. */
final class Candidate {
  private final int index;
  private final OpenClDevice device;
  private final Contests contests;
  private volatile boolean examined;
  private Optional<String> fault = Optional.empty();

  Candidate(int index, DeviceInfo info) {
    this.index = index;
    device = new OpenClDevice(info);
    contests = new Contests(info);
  }

  Contests contests() {
    return contests;
  }

  Merit merit() {
    DeviceInfo info = info();
    return new Merit(info.isGpu(), info.sharesHostMemory(), info.memory(), info.cyclesPerSecond());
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

  Engine engine() {
    return engine(budget());
  }

  Engine engine(long budget) {
    return device.engine(budget);
  }

  Engine warmEngine(long budget) {
    return device.warmEngine(budget);
  }

  void open() {
    device.open();
  }

  List<Runnable> builds(Job job, Region tile) {
    return device.builds(job, tile, budget());
  }

  /** Whether {@link #fault} has its answer. */
  boolean isExamined() {
    return examined;
  }

  /** Why the device is not to be trusted, if it is not. The first call may run the self-test. */
  synchronized Optional<String> fault() {
    return examined ? fault : examine(false);
  }

  /** Runs the self-test whatever happened before, and lets its result stand. */
  synchronized Optional<String> retest() {
    return examine(true);
  }

  private Optional<String> examine(boolean afresh) {
    fault = new HealthRecord(info().fingerprint()).verdict(this::selfTest, afresh);
    examined = true;
    return fault;
  }

  private Optional<String> selfTest() {
    return SelfTest.faultOf(engine(device.defaultBudget()));
  }
}
