package gpufilters.parity;

import gpufilters.device.Dispatcher;
import gpufilters.engine.Engine;
import gpufilters.engine.opencl.TestDevice;
import net.jqwik.api.Tag;

@Tag("system")
class OpenClLargeMaskTest implements LargeMaskContract {
  @Override
  public Engine engine() {
    return Dispatcher.engines(TestDevice.KEY).get(0);
  }
}
