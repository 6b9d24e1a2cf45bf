package gpufilters.parity;

import gpufilters.device.Dispatcher;
import gpufilters.engine.Engine;
import gpufilters.engine.opencl.TestDevice;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.BeforeContainer;

/** The pixel contract on OpenCL, or on the device that gpufilters.test.device names. */
@Tag("system")
class OpenClParityTest
    implements ArithmeticContract,
        DerivativeContract,
        ImageJContract,
        OracleContract,
        RoundingContract {
  private static Engine device;

  @BeforeContainer
  static void openDevice() {
    device = Dispatcher.engines(TestDevice.KEY).get(0);
    System.out.println("Testing the pixel contract on " + device.name());
  }

  @Override
  public Engine engine() {
    return device;
  }

  @Property(seed = SEED, tries = 60)
  void anOrderedSumIsTheSameWithoutDoubles(
      @ForAll("finitePictures") TestImage picture,
      @ForAll("oddMasks") Weights weights,
      @ForAll boolean normalize) {
    TestDevice.withoutDoubles(
        engine -> {
          RoundingContract contract = () -> engine;
          contract.anOrderedSumIsImageJsConvolve(picture, weights, normalize);
        });
  }
}
