package gpufilters.engine.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.graph.Pointwise;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.parity.Content;
import gpufilters.parity.Expected;
import gpufilters.parity.Volume;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fails the OpenCL calls that list devices, and those that fill and read the cache on disk. */
@Tag("system")
class StartupFaultsTest {
  private static final String AS_GPU = "gpufilters.test.cpuAsGpu";

  @Test
  void aFailureWhileListingDevicesLosesThemAndSaysWhy() {
    List<String> calls = new ArrayList<>();
    int found =
        Faults.LOST_DEVICE.during(call -> !calls.add(call), Platforms::new).devices().size();
    assertThat(calls).contains("clGetPlatformIDs", "clGetDeviceIDs", "clGetInfo");
    for (int failing = 0; failing < calls.size(); failing++) {
      AtomicInteger countdown = new AtomicInteger(failing);
      Platforms platforms =
          Faults.OUT_OF_RESOURCES.during(call -> countdown.getAndDecrement() == 0, Platforms::new);
      assertThat(platforms.devices()).hasSizeLessThan(found);
      assertThat(platforms.problems()).anyMatch(each -> each.contains("CL_OUT_OF_RESOURCES"));
    }
    assertThat(new Platforms().devices()).hasSize(found);
  }

  @Test
  void aFailureWithABinaryOnlyCostsABuild(@TempDir Path home) {
    String usualHome = System.setProperty("user.home", home.toString());
    System.setProperty(AS_GPU, "true");
    try {
      DeviceInfo info = new Platforms().devices().get(0);
      // The first two leave the cache empty, and the third fills it.
      convertWhileFailing(info, "clGetInfo", 1);
      convertWhileFailing(info, "clGetProgramInfo", 1);
      convertWhileFailing(info, "clCreateProgramWithBinary", 0);
      convertWhileFailing(info, "clCreateProgramWithBinary", 1);
      convertWhileFailing(info, "clBuildProgram", 1);
    } finally {
      System.clearProperty(AS_GPU);
      System.setProperty("user.home", usualHome);
    }
  }

  private static void convertWhileFailing(DeviceInfo info, String name, int expectedFailures) {
    Volume image = Content.NOISE.volume(PixelType.UINT8, Region.ofSize(9, 7, 1), 1);
    AtomicInteger calls = new AtomicInteger();
    int handles = Driver.liveHandles();
    try (OpenClDevice device = new OpenClDevice(info)) {
      Volume result =
          Faults.BUILD_FAILURE.during(
              call -> call.equals(name) && calls.incrementAndGet() == 1,
              () -> image.filtered(Pointwise.toFloat(image.input()), device.engine(1 << 20)));
      Expected.exactly(image.asFloat()).check(result);
    }
    assertThat(Math.min(calls.get(), 1)).as(name).isEqualTo(expectedFailures);
    assertThat(Driver.liveHandles()).isEqualTo(handles);
  }
}
