package gpufilters.device;

import gpufilters.FilterException;
import gpufilters.engine.Cancellation;
import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.engine.opencl.DeviceException;
import gpufilters.tiling.TileRunner;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Runs a job on the device that was asked for. Only auto ever falls back, and says so. */
public final class Dispatcher {
  /** The Java engine finishes this many steps before a GPU could answer. */
  private static final double TINY_JOB = 2e5;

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
      Retries.inJava(runner, job.monitor);
    } else if (!key.equals(Devices.AUTO)) {
      runNamed(runner, trusted(key), job.monitor);
    } else {
      new AutoRun(job, runner).run();
    }
    return runner.makers();
  }

  /** The engines that a value of the device key names. For auto: what it picks for large jobs. */
  public static List<Engine> engines(String device) {
    String key = Devices.key(device);
    if (key.equals(Devices.JAVA) || key.equals(Devices.AUTO)) {
      Optional<Candidate> gpu =
          key.equals(Devices.AUTO) ? Devices.found().best(Monitor.NONE) : Optional.empty();
      return Collections.singletonList(
          gpu.map(best -> best.engine(Candidate.Use.WAITING)).orElseGet(HostEngine::new));
    }
    return trusted(key).stream()
        .map(named -> named.engine(Candidate.Use.NAMED))
        .collect(Collectors.toList());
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

  /** Naming a device gives it another try, but wrong pixels are never delivered. */
  private static List<Candidate> trusted(String key) {
    List<Candidate> named = Devices.found().named(key);
    for (Candidate candidate : named) {
      Optional<String> fault = candidate.fault().flatMap(earlier -> candidate.retry());
      if (fault.isPresent()) {
        throw new FilterException(
            candidate.info().name() + " cannot be used, because " + fault.get() + ". " + OTHERWISE);
      }
    }
    return named;
  }

  private static void runNamed(TileRunner runner, List<Candidate> devices, Monitor monitor) {
    try {
      Retries.on(devices, runner, monitor, Candidate.Use.NAMED, () -> false);
    } catch (UnfitException e) {
      throw new FilterException(e.getMessage() + " " + OTHERWISE, e);
    } catch (DeviceException e) {
      throw new FilterException(
          Retries.names(devices) + ": " + e.getMessage() + ". " + OTHERWISE, e);
    }
  }
}
