package gpufilters.device;

import gpufilters.FilterException;
import gpufilters.engine.Cancellation;
import gpufilters.engine.Engine;
import gpufilters.engine.HandOver;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.engine.opencl.DeviceException;
import gpufilters.tiling.NoRoomException;
import gpufilters.tiling.TileRunner;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Runs a job on the device that was asked for. Only auto ever falls back, and says so. */
public final class Dispatcher {
  /** The Java engine finishes this many steps before a GPU could answer. */
  private static final double TINY_JOB = 2e5;

  /** Past this share of a job, the GPU's first tiles would cost more than they save. */
  private static final double LAST_HAND_OVER = 0.75;

  private static final long SMALLEST_RETRY_BUDGET = 1 << 20;
  private static final String OTHERWISE = "Choose another device, such as device=java.";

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
    if (key.equals(Devices.JAVA) || (key.equals(Devices.AUTO) && isTiny(job))) {
      runInJava(runner, job.monitor);
    } else if (!key.equals(Devices.AUTO)) {
      runNamed(runner, trusted(key), job.monitor);
    } else if (!Warming.isSafe() || Warming.takeFailure()) {
      runOnBest(runner, job.monitor, true);
    } else if (!ranWarm(runner, job.monitor) && !ranCold(runner, job)) {
      runOnBest(runner, job.monitor, true);
    }
    return runner.makers();
  }

  /** The engines that a value of the device key names. For auto: what it picks for large jobs. */
  public static List<Engine> engines(String device) {
    String key = Devices.key(device);
    if (key.equals(Devices.JAVA) || key.equals(Devices.AUTO)) {
      Optional<Candidate> gpu =
          key.equals(Devices.AUTO) ? Devices.found().best(Monitor.NONE) : Optional.empty();
      return Collections.singletonList(gpu.map(Candidate::engine).orElseGet(HostEngine::new));
    }
    return trusted(key).stream().map(Candidate::engine).collect(Collectors.toList());
  }

  /** The names of those engines. */
  public static String names(String device) {
    return engines(device).stream().map(Engine::name).collect(Collectors.joining(", "));
  }

  /** The same, but auto only starts to warm its GPU, and says what it knows so far. */
  public static String expected(String device) {
    if (!Devices.key(device).equals(Devices.AUTO) || !Warming.isSafe()) {
      return names(device);
    }
    Warming.ofDevice();
    if (Devices.isSettled()) {
      return names(device);
    }
    List<Candidate> gpus = Devices.areFound() ? Devices.found().gpus() : Collections.emptyList();
    String gpu = gpus.isEmpty() ? "a GPU" : gpus.get(0).info().name();
    return gpu + " once it is ready, or else " + new HostEngine().name();
  }

  /** Waits for what auto has begun in the background, so that later calls can be timed warm. */
  public static void awaitWarming(Monitor monitor) {
    Warming.ofNothing().await(new Cancellation(monitor)::check);
  }

  private static boolean isTiny(Job job) {
    return job.scheduler.cost() * job.volumes.box().voxels() < TINY_JOB;
  }

  /** Returns false where going on would mean waiting for a driver. */
  private static boolean ranWarm(TileRunner runner, Monitor monitor) {
    if (!Devices.isSettled()) {
      return false;
    }
    try {
      runOnBest(runner, monitor, false);
      return true;
    } catch (HandOver e) {
      return false;
    }
  }

  /** Works in Java while the GPU warms. Returns false once that is over, if work is left. */
  private static boolean ranCold(TileRunner runner, Job job) {
    Warming warming = Warming.of(runner.rehearsal(), job.monitor);
    if (job.scheduler.isExact()) {
      try {
        runner.run(
            Collections.singletonList(new HostEngine()),
            () -> warming.isReady() && runner.shareDone() < LAST_HAND_OVER);
        return true;
      } catch (HandOver | NoRoomException e) {
        // A tile that is too large for the heap may yet fit the GPU.
      }
    }
    warming.await(job::checkCancelled);
    return false;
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

  private static void runNamed(TileRunner runner, List<Candidate> devices, Monitor monitor) {
    try {
      runShrinking(runner, devices, monitor, true);
    } catch (DeviceException e) {
      throw new FilterException(names(devices) + ": " + e.getMessage() + ". " + OTHERWISE, e);
    }
  }

  private static void runOnBest(TileRunner runner, Monitor monitor, boolean compiles) {
    Optional<Candidate> gpu = Devices.found().best(monitor);
    if (gpu.isPresent()) {
      try {
        runShrinking(runner, Collections.singletonList(gpu.get()), monitor, compiles);
        return;
      } catch (DeviceException | NoRoomException e) {
        String name = gpu.get().info().name();
        monitor.notice("The Java engine took over from " + name + ": " + e.getMessage());
      }
    }
    runInJava(runner, monitor);
  }

  /** When memory runs out, as when another program holds most of it, tries smaller tiles. */
  private static void runShrinking(
      TileRunner runner, List<Candidate> devices, Monitor monitor, boolean compiles) {
    long ceiling = devices.stream().mapToLong(Candidate::budget).max().orElse(0);
    DeviceException lastFailure = null;
    while (true) {
      long limit = ceiling;
      // Warming plans for the whole budget, so it would not build what smaller tiles need.
      BiFunction<Candidate, Long, Engine> engine =
          compiles || lastFailure != null ? Candidate::engine : Candidate::warmEngine;
      try {
        runner.run(
            devices.stream()
                .map(device -> engine.apply(device, Math.min(device.budget(), limit)))
                .collect(Collectors.toList()));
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

  private static void runInJava(TileRunner runner, Monitor monitor) {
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

  private static String names(List<Candidate> devices) {
    return devices.stream().map(device -> device.info().name()).collect(Collectors.joining(" + "));
  }
}
