package gpufilters.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.Filter;
import gpufilters.FilterException;
import gpufilters.GpuFilters;
import gpufilters.engine.opencl.Faults;
import gpufilters.engine.opencl.TestDevice;
import ij.ImagePlus;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a user sees when a device fails. */
@Tag("system")
class RecoveryTest {
  private static final Filter MEDIAN = Filter.median(2).device(TestDevice.KEY);

  private final ImagePlus image = Load.noise(64, 64, 9, 16, 1);

  @BeforeEach
  void passTheSelfTestFirst() {
    Dispatcher.engines(TestDevice.KEY);
  }

  private void assertRight(ImagePlus result, Filter filter) {
    assertThat(Load.planes(result))
        .isEqualTo(Load.planes(GpuFilters.apply(image, filter.device("java"))));
  }

  @ParameterizedTest
  @EnumSource(Faults.class)
  void aFailedCallInPlaceLeavesTheImageWholeAndUnlocked(Faults fault) {
    Object[] before = Load.planes(image.duplicate());
    assertThatThrownBy(
            () ->
                fault.during(
                    call -> call.matches("clEnqueue(ReadBuffer|UnmapMemObject)"),
                    () -> GpuFilters.apply(image, MEDIAN.inPlace())))
        .isInstanceOf(FilterException.class)
        .hasMessageContaining("device=java");
    assertThat(Load.planes(image)).isEqualTo(before);
    assertThat(image.isLocked()).isFalse();
    assertRight(GpuFilters.apply(image, MEDIAN), MEDIAN);
  }

  @Test
  void aLostQueueBreaksNoLaterCall() {
    Filter wide = Filter.median(6).device(TestDevice.KEY);
    assertThatThrownBy(
            () ->
                Faults.LOST_DEVICE.during(
                    Faults.first(1, "clEnqueueNDRangeKernel"), () -> GpuFilters.apply(image, wide)))
        .isInstanceOf(FilterException.class);
    for (Filter filter : List.of(wide, wide, MEDIAN)) {
      assertRight(GpuFilters.apply(image, filter), filter);
    }
  }

  @Test
  void aFullDeviceIsRetriedWithSmallerTiles() {
    ImagePlus large = Load.noise(1000, 1000, 1, 32, 2);
    Settings.setMemoryBudget(16 << 20);
    try {
      ImagePlus result =
          Faults.OUT_OF_MEMORY.during(
              Faults.first(1, "clEnqueueNDRangeKernel"), () -> GpuFilters.apply(large, MEDIAN));
      assertThat(TestDevice.allocatedBytes()).isBetween(1L, 2L << 20);
      assertThat(Load.planes(result))
          .isEqualTo(Load.planes(GpuFilters.apply(large, MEDIAN.device("java"))));
    } finally {
      Settings.setMemoryBudget(0);
    }
  }
}
