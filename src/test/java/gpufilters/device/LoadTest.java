package gpufilters.device;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Filter;
import gpufilters.GpuFilters;
import gpufilters.engine.Parallel;
import gpufilters.engine.opencl.TestDevice;
import ij.ImagePlus;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The quick form of {@link Load}. */
@Tag("system")
class LoadTest {
  private static final long BUDGET = 2 << 20;

  /** Idle buffers, programs, and for each lane its queue, kernels, tables and pinned buffers. */
  private static final int MOST_HANDLES = 512 + 96 + 2 + Math.min(Parallel.THREADS, 16) * 67;

  /** Left to itself, PoCL 3.1 aborts the JVM on this every time. */
  @Test
  void eachLaunchMayBeWiderThanAllBefore() {
    Filter blur = Filter.gaussian(1);
    Load.inParallel(
        1,
        600,
        n -> {
          ImagePlus image = Load.noise(64 * n, 2, 1, 16, n);
          assertThat(Load.planes(GpuFilters.apply(image, blur.device(TestDevice.KEY))))
              .isEqualTo(Load.planes(GpuFilters.apply(image, blur.device("java"))));
        });
  }

  @Test
  void sixteenThreadsGetTheRightPixelsWithinBoundedCaches() {
    Dispatcher.engines(TestDevice.KEY);
    int handles = TestDevice.liveHandles();
    Settings.setMemoryBudget(BUDGET);
    try {
      Load.run(0, 2500, 1, 50);
    } finally {
      Settings.setMemoryBudget(0);
    }
    assertThat(TestDevice.allocatedBytes()).isBetween(1L, BUDGET);
    assertThat(TestDevice.liveHandles() - handles).isLessThan(MOST_HANDLES);
  }
}
