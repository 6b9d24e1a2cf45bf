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
import gpufilters.filter.Operation;
import gpufilters.filter.Operations;
import gpufilters.options.FilterKind;
import gpufilters.options.Options;
import gpufilters.storage.ImageJob;
import gpufilters.storage.SavedSettings;
import gpufilters.tiling.TileRunner;
import ij.ImagePlus;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** GPU Filters on one device: the call that users make, and its parts alone. */
final class Ours {
  private static final int COPIES = 11;

  /** A round trip borrows this filter's storage, which is that of any 2D filter. */
  private static final Options ANY_FILTER = Options.of(FilterKind.GAUSSIAN);

  private final List<Engine> engines;
  private final String name;
  private final boolean gpu;

  /** A filter as a user calls it. Making one touches no device. */
  record Call(Filter filter) {
    Call(List<TimedStep> steps, String device) {
      this(TimedStep.toFilter(steps).device(device));
    }

    ImagePlus apply(ImagePlus image) {
      return GpuFilters.apply(image, filter);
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

  ImagePlus roundTrip(ImagePlus image) {
    ImageJob storage = new ImageJob(image, ANY_FILTER, Monitor.NONE);
    Job job = storage.job();
    Operation identity = Operations.identity(job.source().type());
    new TileRunner(new Job(identity, job.source(), job.sink(), Monitor.NONE)).run(engines);
    return storage.finish(name);
  }

  Spread timeKernel(Call call, ImagePlus image, int runs, Consumer<ImagePlus> inspection) {
    Options options = Options.parse(FilterKind.named(call.filter.name()), call.filter.options());
    ImageJob storage = new ImageJob(image, options, Monitor.NONE);
    Job job = storage.job();
    double[] times =
        KernelTimer.time(engines.get(0), job.operation(), job.source(), job.sink(), runs);
    job.sink().finish(0, job.source().bounds());
    inspection.accept(storage.finish(name));
    return new Spread(times);
  }

  Spread timeCopy(long bytes) {
    return new Spread(KernelTimer.timeCopy(engines.get(0), bytes, COPIES));
  }
}
