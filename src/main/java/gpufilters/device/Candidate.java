package gpufilters.device;

import gpufilters.engine.Engine;
import gpufilters.engine.opencl.DeviceInfo;
import gpufilters.engine.opencl.OpenClDevice;
import java.util.Comparator;
import java.util.Optional;

/** An OpenCL device that a user can ask for, and what is known of its health. */
final class Candidate {
  private final int index;
  private final OpenClDevice device;
  private boolean examined;
  private Optional<String> fault = Optional.empty();

  Candidate(int index, DeviceInfo info) {
    this.index = index;
    device = new OpenClDevice(info);
  }

  static Comparator<Candidate> bestFirst() {
    return Comparator.comparing(
        candidate -> {
          DeviceInfo info = candidate.info();
          return new Merit(
              info.isGpu(), info.sharesHostMemory(), info.memory(), info.cyclesPerSecond());
        });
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

  /** Why the device is not to be trusted, if it is not. The first call may run the self-test. */
  synchronized Optional<String> fault() {
    if (!examined) {
      fault = record().verdict(this::selfTest);
      examined = true;
    }
    return fault;
  }

  /** Runs the self-test whatever happened before, and lets its result stand. */
  synchronized Optional<String> retest() {
    fault = record().retest(this::selfTest);
    examined = true;
    return fault;
  }

  private Optional<String> selfTest() {
    return SelfTest.faultOf(engine(device.defaultBudget()));
  }

  private HealthRecord record() {
    return new HealthRecord(info().fingerprint());
  }
}
