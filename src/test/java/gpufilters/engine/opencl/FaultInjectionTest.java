package gpufilters.engine.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.Border;
import gpufilters.engine.Engine;
import gpufilters.engine.host.HostEngine;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Pointwise;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.parity.Content;
import gpufilters.parity.Expected;
import gpufilters.parity.Graphs;
import gpufilters.parity.Volume;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jocl.CL;
import org.jocl.cl_kernel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Fails each OpenCL call of a job in turn, from the making of the context to the download. */
@Tag("system")
class FaultInjectionTest {
  private static final long BUDGET = 1 << 20;
  private static final Region IMAGE = Region.ofSize(32, 32, 8);

  private final Volume image = Content.NOISE.volume(PixelType.UINT16, IMAGE, 1);
  private final Node blur =
      Graphs.gaussian(
          PixelType.UINT16, new Outside(IMAGE, Border.NEAREST, 0), new double[] {2, 2, 0}, false);
  private final Expected expected = Expected.exactly(image.filtered(blur, new HostEngine()));

  private List<String> callsOfAFirstJob(boolean mapped) {
    List<String> calls = new ArrayList<>();
    // The first round fills any cache on disk, so that all later ones make the same calls.
    for (int round = 0; round < 2; round++) {
      calls.clear();
      try (OpenClDevice device = TestDevice.limited(256, BUDGET, mapped)) {
        Faults.LOST_DEVICE.during(
            call -> !calls.add(call), () -> image.filtered(blur, device.engine(BUDGET)));
      }
    }
    return calls;
  }

  @ParameterizedTest
  @CsvSource({
    "OUT_OF_MEMORY, false",
    "LOST_DEVICE, false",
    "OUT_OF_MEMORY, true",
    "OUT_OF_RESOURCES, true"
  })
  void nothingLeaksAndTheNextCallWorks(Faults fault, boolean mapped) {
    List<String> calls = callsOfAFirstJob(mapped);
    assertThat(calls)
        .contains("clCreateContext", "clBuildProgram", "clEnqueueMapBuffer")
        .contains(mapped ? "clEnqueueUnmapMemObject" : "clEnqueueReadBuffer");
    int handles = Driver.liveHandles();
    for (int failing = 0; failing < calls.size(); failing++) {
      try (OpenClDevice device = TestDevice.limited(256, BUDGET, mapped)) {
        Engine engine = device.engine(BUDGET);
        AtomicInteger countdown = new AtomicInteger(failing);
        try {
          // A cached binary that fails is built again from its source, so the job may succeed.
          expected.check(
              fault.during(
                  call -> countdown.getAndDecrement() == 0, () -> image.filtered(blur, engine)));
          assertThat(calls.get(failing)).containsAnyOf("Binary", "clBuildProgram");
        } catch (DeviceException e) {
          assertThat(e).hasMessageContaining(calls.get(failing));
        }
        expected.check(image.filtered(blur, engine));
      }
      assertThat(Driver.liveHandles()).as("after %s failed", calls.get(failing)).isEqualTo(handles);
    }
  }

  @ParameterizedTest
  @EnumSource(Faults.class)
  void aFailureAmongManyTilesInPartsLeaksNothing(Faults fault) {
    Volume large = Volume.of(PixelType.UINT16, Region.ofSize(1400, 1400, 2), (x, y, z) -> x + y);
    Node convert = Pointwise.toFloat(large.input());
    TestDevice.shared();
    int handles = Driver.liveHandles();
    try (OpenClDevice device = TestDevice.limited(256, 64 << 20)) {
      Engine engine = device.engine(64 << 20);
      for (String name : List.of("clEnqueueWriteBuffer", "clEnqueueReadBuffer")) {
        assertThatThrownBy(
                () -> fault.during(Faults.first(1, name), () -> large.filtered(convert, engine)))
            .isInstanceOf(DeviceException.class);
      }
      Expected.exactly(large.asFloat()).check(large.filtered(convert, engine));
    }
    assertThat(Driver.liveHandles()).isEqualTo(handles);
  }

  @Test
  void programsBeyondTheKeptOnesAreReleased() {
    DeviceBlock block = new DeviceBlock(null, Element.UCHAR, IMAGE, IMAGE);
    TestDevice.shared()
        .inSession(
            session -> {
              int handles = Driver.liveHandles();
              try (Programs programs =
                  new Programs(
                      session.context(),
                      TestDevice.shared().info(),
                      TestDevice.shared().limits(),
                      2)) {
                for (int i = 0; i < 4; i++) {
                  Program program = new Program(64, block, block, "copy.cl").define("NUMBER", i);
                  cl_kernel kernel = programs.createKernel(program, "copy");
                  Driver.release(() -> CL.clReleaseKernel(kernel));
                }
                assertThat(Driver.liveHandles()).isEqualTo(handles + 2);
              }
              assertThat(Driver.liveHandles()).isEqualTo(handles);
            });
  }
}
