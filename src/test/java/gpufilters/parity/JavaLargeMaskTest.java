package gpufilters.parity;

import gpufilters.engine.Engine;
import gpufilters.engine.host.HostEngine;

class JavaLargeMaskTest implements LargeMaskContract {
  @Override
  public Engine engine() {
    return new HostEngine();
  }
}
