package gpufilters.device;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.engine.Parallel;
import gpufilters.engine.opencl.TestDevice;
import org.junit.jupiter.api.Test;

/** The quick form of {@link Load}. */
class LoadTest {
  private static final long BUDGET = 2 << 20;

  /** Idle buffers, programs, and for each lane its queue, kernels, tables and pinned buffers. */
  private static final int MOST_HANDLES = 512 + 96 + 2 + Math.min(Parallel.THREADS, 16) * 67;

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
