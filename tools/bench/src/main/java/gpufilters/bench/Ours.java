package gpufilters.bench;

import gpufilters.Filter;
import gpufilters.FilterException;
import gpufilters.GpuFilters;
import gpufilters.benchmark.Comparison;
import gpufilters.benchmark.Spread;
import gpufilters.benchmark.TimedStep;
import gpufilters.device.Dispatcher;
import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.engine.opencl.KernelTimer;
import gpufilters.engine.opencl.Platforms;
import gpufilters.filters.Filters;
import gpufilters.imagej.stack.ImageJob;
import gpufilters.imagej.stack.SavedSettings;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.tiling.TileRunner;
import ij.ImagePlus;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** GPU Filters on one device: the call that users make, and its parts alone. */
final class Ours {
  private static final int COPIES = 11;

  /** The round trip through an engine: a blur that changes nothing is no step at all. */
  private static final Options NO_FILTER = Options.of(Filters.GAUSSIAN).with(Keys.SIGMA, 0.0);

  private final List<Engine> engines;
  private final String name;
  private final boolean gpu;

  /** A filter as a user calls it. Making one touches no device. */
  record Call(Options options, Filter filter) {
    Call(List<TimedStep> steps, String device) {
      this(TimedStep.toOptions(steps, device));
    }

    private Call(Options options) {
      this(options, Filter.parse(options.kind().shortName(), options.toText()));
    }

    ImagePlus apply(ImagePlus image) {
      return GpuFilters.apply(image, filter);
    }

    /** The same, once auto no longer works in Java for want of kernels. */
    ImagePlus applyWarm(ImagePlus image) {
      ImagePlus first = apply(image);
      Dispatcher.awaitWarming(Monitor.NONE);
      boolean ranCold =
          first.getInfoProperty().contains(new HostEngine().name())
              && !(Dispatcher.engines(options.given(Keys.DEVICE)).get(0) instanceof HostEngine);
      return ranCold ? apply(image) : first;
    }
  }

  Ours(String device) {
    SavedSettings.load();
    engines = Dispatcher.engines(device);
    name = engines.stream().map(Engine::name).collect(Collectors.joining(" + "));
    gpu =
        hasKernels()
            && new Platforms()
                .devices().stream().anyMatch(info -> info.isGpu() && name.contains(info.name()));
  }

  /** A value of the device key for the same device, with which a call waits for its kernels. */
  String waiting(String device) {
    return !isAuto(device) ? device : hasKernels() ? "gpu" : "java";
  }

  static boolean isAuto(String device) {
    return device.trim().equalsIgnoreCase("auto");
  }

  boolean hasKernels() {
    return !(engines.get(0) instanceof HostEngine);
  }

  Result.Subject subject(String caseName, long pixels) {
    return new Result.Subject(caseName, Result.OURS, name, gpu, pixels);
  }

  /** Names the engine that really made the output, since auto may turn to Java. */
  Result.Subject subject(String caseName, ImagePlus output) {
    String device = output.getInfoProperty().contains(name) ? name : new HostEngine().name();
    long pixels = Comparison.bounds(output).voxels();
    return new Result.Subject(caseName, Result.OURS, device, gpu, pixels);
  }

  /** The row for a wrong pixel, a refusal or a bug. A bug's stack trace is printed too. */
  Result failure(String caseName, RuntimeException cause) {
    if (!(cause instanceof FilterException)) {
      cause.printStackTrace();
    }
    return subject(caseName, 0).failed(String.valueOf(cause.getMessage()));
  }

  ImagePlus roundTrip(ImagePlus image, boolean toFloat) {
    Options options = toFloat ? NO_FILTER.with(Keys.TO_FLOAT, true) : NO_FILTER;
    return run(image, options, job -> new TileRunner(job).run(engines));
  }

  Spread timeKernel(Call call, ImagePlus image, int runs, Consumer<ImagePlus> inspection) {
    AtomicReference<double[]> times = new AtomicReference<>();
    inspection.accept(
        run(image, call.options, job -> times.set(KernelTimer.time(engines.get(0), job, runs))));
    return new Spread(times.get());
  }

  private ImagePlus run(ImagePlus image, Options options, Consumer<Job> work) {
    return new ImageJob(image, options, Monitor.NONE, Monitor.NONE)
        .inMemory(
            (filtered, sink) -> {
              work.accept(filtered.job(filtered.graph(), filtered.bounds(), sink, Monitor.NONE));
              return name;
            });
  }

  Spread timeCopy(long bytes) {
    return new Spread(KernelTimer.timeCopy(engines.get(0), bytes, COPIES));
  }
}
