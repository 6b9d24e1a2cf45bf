package gpufilters.device;

import gpufilters.FilterException;
import gpufilters.engine.Cancellation;
import gpufilters.engine.Engine;
import gpufilters.engine.Monitor;
import gpufilters.engine.opencl.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs every family's checks and then some others on each device, and reports in a few lines. */
final class DeviceSweep {
  private final Map<String, Check> checks;
  private final Monitor monitor;
  private final Cancellation cancellation;
  private final List<String> lines = new ArrayList<>();
  private double steps;
  private int stepsDone;

  DeviceSweep(Map<String, Check> checks, Monitor monitor) {
    this.checks = checks;
    this.monitor = monitor;
    cancellation = new Cancellation(monitor);
  }

  String of(List<Candidate> devices) {
    steps = devices.size() * (double) (Family.values().length + checks.size());
    for (Candidate device : devices) {
      lines.add(
          device.index() + ": " + device.info().name() + ", " + device.info().platformVersion());
      Optional<String> fault = device.retest();
      if (fault.isPresent()) {
        lines.add("   not used, because " + fault.get() + ".");
      } else {
        checkFamilies(device);
        checkFilters(device.engine(Candidate.Use.WAITING));
      }
    }
    return String.join("\n", lines) + "\n";
  }

  private void checkFamilies(Candidate device) {
    for (Family family : Family.values()) {
      step();
      try {
        device.health().recheck(family).ifPresent(fault -> lines.add(refusal(family, fault)));
      } catch (FilterException e) {
        lines.add("   FAILED: " + family.title() + ": " + brief(e));
      }
    }
  }

  static String refusal(Family family, String fault) {
    return "   not used for " + family.title() + ", because " + fault + ".";
  }

  private void checkFilters(Engine engine) {
    int right = 0;
    int leftOut = 0;
    for (Map.Entry<String, Check> check : checks.entrySet()) {
      step();
      try {
        if (check.getValue().passesOn(engine)) {
          right++;
        } else {
          lines.add("   WRONG PIXELS: " + check.getKey());
        }
      } catch (UnfitException e) {
        leftOut++;
      } catch (FilterException e) {
        lines.add("   FAILED: " + check.getKey() + ": " + brief(e));
      }
    }
    lines.add(
        "   "
            + right
            + " of "
            + checks.size()
            + " filters gave the Java engine's pixels"
            + (leftOut == 0 ? "." : "; " + leftOut + " are left to Java."));
  }

  /** A compiler's log may run to pages, and starts with its first error. */
  private static String brief(FilterException failure) {
    String[] parts = failure.getMessage().split("\\R+", 3);
    return parts.length == 1 ? parts[0] : parts[0] + ": " + parts[1];
  }

  private void step() {
    cancellation.check();
    monitor.progress(stepsDone++ / steps);
  }
}
