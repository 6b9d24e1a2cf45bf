package gpufilters.device;

import gpufilters.engine.Engine;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.engine.opencl.DeviceException;
import gpufilters.tiling.NoRoomException;
import gpufilters.tiling.TileRunner;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Runs what is left of a job on chosen engines, and tries again where memory is short. */
final class Retries {
  private static final long SMALLEST_RETRY_BUDGET = 1 << 20;

  private Retries() {}

  /** When memory runs out, as when another program holds most of it, tries smaller tiles. */
  static void on(
      List<Candidate> devices,
      TileRunner runner,
      Monitor monitor,
      Candidate.Use use,
      BooleanSupplier handsOver) {
    long ceiling = devices.stream().mapToLong(Candidate::budget).max().orElse(0);
    DeviceException lastFailure = null;
    while (true) {
      long limit = ceiling;
      // Warming plans for the whole budget, so it would not build what smaller tiles need.
      Candidate.Use now =
          use == Candidate.Use.WARM && lastFailure != null ? Candidate.Use.WAITING : use;
      try {
        runner.run(
            devices.stream()
                .map(device -> device.engine(now, Math.min(device.budget(), limit)))
                .collect(Collectors.toList()),
            handsOver);
        if (lastFailure != null) {
          Once.say(monitor, names(devices) + " ran short of memory, so smaller tiles were used.");
        }
        return;
      } catch (NoRoomException e) {
        throw lastFailure == null ? e : lastFailure;
      } catch (DeviceException e) {
        ceiling /= 8;
        if (!e.mayBeOutOfMemory() || ceiling < SMALLEST_RETRY_BUDGET) {
          throw e;
        }
        lastFailure = e;
      }
    }
  }

  static void inJava(TileRunner runner, Monitor monitor) {
    Engine engine = new HostEngine();
    for (boolean said = false; ; said = true) {
      try {
        runner.run(Collections.singletonList(engine));
        return;
      } catch (NoRoomException e) {
        engine = HostEngine.taking(e.needed()).orElseThrow(() -> e);
        if (!said) {
          monitor.notice(
              "Memory is short for this filter's window, so it runs in small tiles. With more"
                  + " memory it would be faster.");
        }
      }
    }
  }

  static String names(List<Candidate> devices) {
    return devices.stream().map(device -> device.info().name()).collect(Collectors.joining(" + "));
  }
}
