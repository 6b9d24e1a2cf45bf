package gpufilters.device;

import gpufilters.FilterException;
import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.engine.opencl.DeviceException;
import gpufilters.tiling.NoRoomException;
import gpufilters.tiling.TileRunner;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Runs a job on the device that was asked for. Only auto ever falls back, and says so. */
public final class Dispatcher {
  /** The Java engine finishes this many steps before a GPU could answer. */
  private static final double TINY_JOB = 2e5;

  private static final long SMALLEST_RETRY_BUDGET = 1 << 20;
  private static final String OTHERWISE = "Choose another device, such as device=java.";
  private static final Set<String> SAID = ConcurrentHashMap.newKeySet();

  private Dispatcher() {}

  /**
   * Runs a job to its end.
   *
   * @param device a value of the device key, or null for the environment's or the saved one
   * @return the name of what did the work
   */
  public static String run(Job job, String device) {
    String key = Devices.key(device);
    TileRunner runner = new TileRunner(job);
    if (key.equals(Devices.JAVA)) {
      return runInJava(runner, job.monitor);
    }
    if (!key.equals(Devices.AUTO)) {
      return runNamed(runner, trusted(key), job.monitor);
    }
    double steps = job.scheduler.cost() * job.volumes.box().voxels();
    Optional<Candidate> gpu = steps < TINY_JOB ? Optional.empty() : automatic(job.monitor);
    return gpu.isPresent()
        ? runOrHandOver(runner, gpu.get(), job.monitor)
        : runInJava(runner, job.monitor);
  }

  /** The engines that a value of the device key names. For auto: what it picks for large jobs. */
  public static List<Engine> engines(String device) {
    String key = Devices.key(device);
    if (key.equals(Devices.JAVA) || key.equals(Devices.AUTO)) {
      Optional<Candidate> gpu =
          key.equals(Devices.AUTO) ? automatic(Monitor.NONE) : Optional.empty();
      return Collections.singletonList(gpu.map(Candidate::engine).orElseGet(HostEngine::new));
    }
    return trusted(key).stream().map(Candidate::engine).collect(Collectors.toList());
  }

  /** The names of those engines. */
  public static String names(String device) {
    return engines(device).stream().map(Engine::name).collect(Collectors.joining(", "));
  }

  /** The best healthy GPU. On a CPU the Java engine is faster than OpenCL. */
  private static Optional<Candidate> automatic(Monitor monitor) {
    Devices devices = Devices.found();
    List<Candidate> gpus = devices.gpus();
    for (Candidate gpu : gpus) {
      Optional<String> fault = gpu.fault();
      if (!fault.isPresent()) {
        return Optional.of(gpu);
      }
      sayOnce(monitor, gpu.info().name() + " is not used, because " + fault.get() + ".");
    }
    if (gpus.isEmpty()) {
      sayOnce(monitor, "The filters run in Java, with the same pixels. " + devices.advice());
    }
    return Optional.empty();
  }

  /** Naming a device gives it another try, but wrong pixels are never delivered. */
  private static List<Candidate> trusted(String key) {
    List<Candidate> named = Devices.found().named(key);
    for (Candidate candidate : named) {
      Optional<String> fault = candidate.fault().flatMap(earlier -> candidate.retest());
      if (fault.isPresent()) {
        throw new FilterException(
            candidate.info().name() + " cannot be used, because " + fault.get() + ". " + OTHERWISE);
      }
    }
    return named;
  }

  private static String runNamed(TileRunner runner, List<Candidate> devices, Monitor monitor) {
    try {
      return runShrinking(runner, devices, monitor);
    } catch (DeviceException e) {
      throw new FilterException(names(devices) + ": " + e.getMessage() + ". " + OTHERWISE, e);
    }
  }

  private static String runOrHandOver(TileRunner runner, Candidate gpu, Monitor monitor) {
    try {
      return runShrinking(runner, Collections.singletonList(gpu), monitor);
    } catch (DeviceException | NoRoomException e) {
      monitor.notice("The Java engine took over from " + gpu.info().name() + ": " + e.getMessage());
      return runInJava(runner, monitor);
    }
  }

  /** When memory runs out, as when another program holds most of it, tries smaller tiles. */
  private static String runShrinking(TileRunner runner, List<Candidate> devices, Monitor monitor) {
    long ceiling = devices.stream().mapToLong(Candidate::budget).max().orElse(0);
    DeviceException lastFailure = null;
    while (true) {
      long limit = ceiling;
      try {
        runner.run(
            devices.stream()
                .map(device -> device.engine(Math.min(device.budget(), limit)))
                .collect(Collectors.toList()));
        if (lastFailure != null) {
          sayOnce(monitor, names(devices) + " ran short of memory, so smaller tiles were used.");
        }
        return names(devices);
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

  private static String runInJava(TileRunner runner, Monitor monitor) {
    Engine engine = new HostEngine();
    for (boolean said = false; ; said = true) {
      try {
        runner.run(Collections.singletonList(engine));
        return engine.name();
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

  private static String names(List<Candidate> devices) {
    return devices.stream().map(device -> device.info().name()).collect(Collectors.joining(" + "));
  }

  private static void sayOnce(Monitor monitor, String message) {
    if (monitor != Monitor.NONE && SAID.add(message)) {
      monitor.notice(message);
    }
  }
}
