package gpufilters.engine;

import static gpufilters.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.filters.Filters;
import gpufilters.imagej.stack.ImageFilter;
import gpufilters.options.Options;
import ij.ImagePlus;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stopping from the middle of a job, judged by the work that is done afterwards. */
class CancellationTest {
  @AfterEach
  void clearInterrupt() {
    Thread.interrupted();
  }

  @Test
  void workersSeeAnInterruptWhileTheCallerWaitsForThem() {
    Thread caller = Thread.currentThread();
    Cancellation cancellation = new Cancellation(new Monitor() {});
    CompletableFuture<Void> workerStarted = new CompletableFuture<>();

    assertThatThrownBy(
            () ->
                Parallel.forEach(
                    2,
                    2,
                    i -> {
                      if (Thread.currentThread().equals(caller)) {
                        workerStarted.join();
                        caller.interrupt();
                        return;
                      }
                      workerStarted.complete(null);
                      // A thread can only sleep once Java has cleared its flag.
                      while (!isAsleepIn(caller, "await")) {
                        Thread.onSpinWait();
                      }
                      for (int poll = 0; poll < 1000; poll++) {
                        cancellation.check();
                        LockSupport.parkNanos(10_000_000);
                      }
                    }))
        .isInstanceOf(CancellationException.class);
    assertThat(caller.isInterrupted()).isTrue();
  }

  private static boolean isAsleepIn(Thread thread, String method) {
    return Arrays.stream(thread.getStackTrace())
            .anyMatch(frame -> frame.getMethodName().equals(method))
        && !thread.isInterrupted();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void javaStopsMidway(boolean interrupts) {
    assertStopsMidway("java", interrupts);
  }

  @Tag("system")
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void openClStopsMidway(boolean interrupts) {
    assertStopsMidway(System.getProperty("gpufilters.test.device", "opencl"), interrupts);
  }

  /** The Esc shows for a single poll, as when another command starts at once. */
  private static void assertStopsMidway(String device, boolean interrupts) {
    ImagePlus image = noise(16, 1024, 1024, 128);
    Thread caller = Thread.currentThread();
    AtomicBoolean asked = new AtomicBoolean();
    AtomicBoolean escape = new AtomicBoolean();
    DoubleAccumulator done = new DoubleAccumulator(Math::max, 0);
    Monitor user =
        new Monitor() {
          @Override
          public void progress(double fraction) {
            done.accumulate(fraction);
            if (fraction > 0.02 && !asked.getAndSet(true)) {
              if (interrupts) {
                caller.interrupt();
              } else {
                escape.set(true);
              }
            }
          }

          @Override
          public boolean isCancelled() {
            return escape.getAndSet(false);
          }
        };
    Options options = Options.parse(Filters.MEDIAN, "radius=6 device=" + device);

    assertThatThrownBy(() -> ImageFilter.run(image, options, user))
        .isInstanceOf(CancellationException.class);
    assertThat(done.get()).isBetween(0.02, 0.75);
    assertThat(caller.isInterrupted()).isEqualTo(interrupts);
  }
}
