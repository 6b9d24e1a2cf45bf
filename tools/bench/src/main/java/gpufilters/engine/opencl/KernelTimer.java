package gpufilters.engine.opencl;

import gpufilters.FilterException;
import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jocl.CL;
import org.jocl.cl_event;
import org.jocl.cl_mem;

/**
 * Times kernels on data that is already on the device, by the device's clock. It shares the
 * engine's package, to reach its lanes.
 */
public final class KernelTimer {
  private KernelTimer() {}

  /**
   * Filters the first volume as one tile, once to warm up and then so many times, and writes the
   * result.
   *
   * @return the milliseconds that each run's kernels took together
   */
  public static double[] time(Engine engine, Job job, int runs) {
    Region image = job.graph.bounds();
    Sizing size = openCl(engine).size(job, image);
    if (size.bytes() > engine.memoryBudget()) {
      throw new FilterException("The image does not fit on " + engine.name() + " in one piece.");
    }
    return withStopwatch(
        engine,
        runs,
        (session, lane, times) -> {
          try (TileRun run =
              new TileRun(session, job, engine.memoryBudget(), size, 0, share -> {})) {
            Transfer transfer = new Transfer(job, session.staging(), lane);

            Recording recording = new Recording(run, engine.memoryBudget(), lane);
            DeviceBlock result = Steps.run(recording, job, image, transfer::upload);
            measure(
                lane,
                times,
                events -> {
                  lane.attach(events);
                  recording.launches.forEach(Runnable::run);
                });
            transfer.download(result);
          }
        });
  }

  /** The same for a copy from one buffer to another: the floor for any filter. */
  public static double[] timeCopy(Engine engine, long bytes, int runs) {
    return withStopwatch(
        engine,
        runs,
        (session, lane, times) -> {
          try (BufferPool.Lease memory =
              session.buffers().reserve(2 * bytes, 0, engine.memoryBudget(), true, () -> {})) {
            cl_mem from = memory.take(bytes);
            cl_mem to = memory.take(bytes);
            measure(lane, times, events -> copy(lane, from, to, bytes, events.get()));
          }
        });
  }

  private static void copy(Lane lane, cl_mem from, cl_mem to, long bytes, cl_event event) {
    Driver.call(
        "clEnqueueCopyBuffer",
        () -> CL.clEnqueueCopyBuffer(lane.queue(), from, to, 0, 0, bytes, 0, null, event));
  }

  private interface Trial {
    void run(Session session, Lane lane, double[] times);
  }

  private static double[] withStopwatch(Engine engine, int runs, Trial trial) {
    double[] times = new double[runs];
    openCl(engine)
        .device()
        .inSession(
            session -> {
              try (Lane lane =
                  new Lane(session, session.createQueue(CL.CL_QUEUE_PROFILING_ENABLE))) {
                trial.run(session, lane, times);
              }
            });
    return times;
  }

  /** The work takes an event for each command. Its first run is a warm-up. */
  private static void measure(Lane lane, double[] times, Consumer<Supplier<cl_event>> work) {
    for (int run = -1; run < times.length; run++) {
      List<cl_event> events = new ArrayList<>();
      work.accept(
          () -> {
            events.add(new cl_event());
            return events.get(events.size() - 1);
          });
      lane.finish();
      times[Math.max(run, 0)] = 1e-6 * events.stream().mapToLong(KernelTimer::nanosOf).sum();
    }
  }

  private static long nanosOf(cl_event event) {
    Query clock =
        (property, capacity, value, size) ->
            CL.clGetEventProfilingInfo(event, property, capacity, value, size);
    try {
      return clock.number(CL.CL_PROFILING_COMMAND_END)
          - clock.number(CL.CL_PROFILING_COMMAND_START);
    } finally {
      Driver.tidy(() -> CL.clReleaseEvent(event));
    }
  }

  private static OpenClEngine openCl(Engine engine) {
    if (!(engine instanceof OpenClEngine openCl)) {
      throw new FilterException(engine.name() + " is no OpenCL device, so it has no kernel time.");
    }
    return openCl;
  }

  /** Allocates for real, and keeps the launches to be run again and again. */
  private static final class Recording extends Workspace {
    private final TileRun run;
    private final Lane lane;
    private final List<Runnable> launches = new ArrayList<>();

    Recording(TileRun run, long budget, Lane lane) {
      super(run.limits(), budget);
      this.run = run;
      this.lane = lane;
    }

    /** Each run needs the input again. */
    @Override
    void free(DeviceBlock block) {}

    @Override
    Optional<int[]> peek(DeviceBlock block) {
      launches.forEach(Runnable::run);
      lane.finish();
      return run.peek(block);
    }

    @Override
    cl_mem allocate(long bytes) {
      return run.allocate(bytes);
    }

    @Override
    void launch(double work, Supplier<Launch> launch) {
      Launch prepared = launch.get();
      launches.add(() -> lane.run(prepared, work, sliceWork -> {}));
    }
  }
}
