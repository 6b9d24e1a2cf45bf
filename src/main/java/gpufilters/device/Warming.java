package gpufilters.device;

import gpufilters.engine.Interrupts;
import gpufilters.engine.Monitor;
import gpufilters.engine.opencl.RiskyDrivers;
import gpufilters.tiling.NoRoomException;
import gpufilters.tiling.Rehearsal;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Finds, tests and opens auto's GPU in the background, and builds the programs of a job. */
final class Warming {
  /** Hears why no GPU is used, even if its job has ended by then. */
  private static final AtomicReference<Monitor> FIRST_ASKER = new AtomicReference<>(Monitor.NONE);

  private static final AtomicBoolean FAILED = new AtomicBoolean();

  private final Object lock = new Object();
  private volatile boolean ended;
  private volatile Optional<Candidate> gpu = Optional.empty();

  private Warming() {}

  /** Whether the drivers may work while Java is busy. Risky ones are asked on this thread. */
  static boolean isSafe() {
    boolean mayBeRisky = RiskyDrivers.areInstalled();
    return !mayBeRisky
        || Devices.found().gpus().stream().noneMatch(gpu -> RiskyDrivers.serve(gpu.info()));
  }

  /** True once after a failure, so that a job meets the same failure itself and can report it. */
  static boolean takeFailure() {
    return FAILED.getAndSet(false);
  }

  static Warming ofDevice() {
    return start(gpu -> {});
  }

  static Warming of(Rehearsal job, Monitor monitor) {
    FIRST_ASKER.compareAndSet(Monitor.NONE, Devices.isSettled() ? Monitor.NONE : monitor);
    return start(
        gpu ->
            job.forEachShape(
                gpu.engine(Candidate.Use.WAITING),
                (part, tile) -> gpu.builds(part, tile).forEach(Warming::step)));
  }

  /** Ends after all that were started before it, and asks nothing of a driver. */
  static Warming ofNothing() {
    Warming warming = new Warming();
    DriverThread.submit(warming::end);
    return warming;
  }

  /** The GPU, if there is one and the background has done for it all that it could. */
  Optional<Candidate> ready() {
    return ended ? gpu : Optional.empty();
  }

  /** The check may throw to end the wait. */
  void await(Runnable check) {
    synchronized (lock) {
      Interrupts.waitWhile(
          lock,
          () -> {
            check.run();
            return !ended;
          });
    }
  }

  private static Warming start(Consumer<Candidate> building) {
    Warming warming = new Warming();
    DriverThread.submit(() -> warming.run(building));
    return warming;
  }

  private void run(Consumer<Candidate> building) {
    try {
      gpu = choose();
      if (gpu.isPresent()) {
        step(gpu.get()::open);
        building.accept(gpu.get());
      }
    } catch (CancellationException e) {
      gpu = Optional.empty();
    } catch (NoRoomException | UnfitException e) {
      // The job finds that out before it calls a driver, and says so.
    } catch (RuntimeException | Error e) {
      FAILED.set(true);
    } finally {
      end();
    }
  }

  private static Optional<Candidate> choose() {
    Monitor asker;
    try {
      step(Devices::found);
      if (!Devices.isSettled()) {
        step(() -> Devices.found().best(Monitor.NONE));
      }
    } finally {
      asker = FIRST_ASKER.getAndSet(Monitor.NONE);
    }
    return Devices.found().best(asker);
  }

  private static void step(Runnable step) {
    if (DriverThread.isExiting()) {
      throw new CancellationException("Java is ending");
    }
    step.run();
  }

  private void end() {
    synchronized (lock) {
      ended = true;
      lock.notifyAll();
    }
  }
}
