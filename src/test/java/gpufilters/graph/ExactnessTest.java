package gpufilters.graph;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.device.Dispatcher;
import gpufilters.engine.host.HostEngine;
import gpufilters.engine.opencl.TestDevice;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.parity.Content;
import gpufilters.parity.Graphs;
import gpufilters.parity.Volume;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Which graphs the engines may share, since they agree in every bit. */
class ExactnessTest {
  private static final Region SIZE = Region.ofSize(41, 37, 3);

  @ParameterizedTest
  @CsvSource({
    "gaussian sigma=2 subtract, true, true",
    "median radius=2, true, true",
    "minimum radius=2, true, true",
    "box radius=2, true, false",
    "variance radius=2, true, false",
    "convolve mask=[1 2 1], true, false",
    "convolve mask=[0.1 0.2 0.1], false, false",
    "log sigma=2, true, true",
    "gradient sigma=2, false, false",
    "hessian sigma=2, false, false",
    "hessian sigma=2 sigma_z=1, false, false"
  })
  void followsTheContract(String command, boolean onIntegers, boolean onFloats) {
    assertThat(isExact(command, PixelType.UINT16)).isEqualTo(onIntegers);
    assertThat(isExact(command, PixelType.FLOAT32)).isEqualTo(onFloats);
  }

  private static boolean isExact(String command, PixelType type) {
    return new Scheduler(Graphs.command(command, new Volume(type, SIZE))).isExact();
  }

  /** The other exact filters equal ImageJ's, but ImageJ has no such one. */
  @Tag("system")
  @ParameterizedTest
  @EnumSource(names = {"UINT16", "FLOAT32"})
  void bothEnginesGiveTheSameLaplacian(PixelType type) {
    Volume image = Content.NOISE.volume(type, SIZE, 1);
    Node graph = Graphs.command("log sigma=1.5", image);
    assertThat(image.filtered(graph, Dispatcher.engines(TestDevice.KEY).get(0)).values())
        .isEqualTo(image.filtered(graph, new HostEngine()).values());
  }
}
