package gpufilters.engine.opencl;

import gpufilters.device.Dispatcher;
import gpufilters.engine.Engine;
import gpufilters.engine.opencl.DeviceLimits.Trait;
import java.util.Set;
import java.util.function.Consumer;

/** The OpenCL device under test: the best one, unless gpufilters.test.device names another. */
public final class TestDevice {
  public static final String KEY = System.getProperty("gpufilters.test.device", "opencl");

  private TestDevice() {}

  /** The device that the filters themselves use. */
  static OpenClDevice shared() {
    return ((OpenClEngine) Dispatcher.engines(KEY).get(0)).device();
  }

  /**
   * The same device with a session of its own, held to a small card's limits and without doubles.
   * Buffers have no spare bytes, so that Oclgrind sees every overrun.
   */
  static OpenClDevice limited(int largestGroup, long largestBuffer) {
    return limited(largestGroup, largestBuffer, false);
  }

  /** Any device can play integrated graphics, with mapped buffers and few registers. */
  static OpenClDevice limited(int largestGroup, long largestBuffer, boolean integrated) {
    Set<Trait> traits = Set.of(integrated ? Trait.HOST_MEMORY : Trait.MANY_REGISTERS);
    DeviceLimits limits =
        new DeviceLimits(largestGroup, largestBuffer, traits) {
          @Override
          long capacityFor(long bytes) {
            return bytes;
          }
        };
    return new OpenClDevice(shared().info(), limits);
  }

  public static void withoutDoubles(Consumer<Engine> work) {
    long budget = 64 << 20;
    try (OpenClDevice device = limited(256, budget)) {
      work.accept(device.engine(budget));
    }
  }

  public static long allocatedBytes() {
    return shared().allocatedBytes();
  }

  public static int liveHandles() {
    return Driver.liveHandles();
  }
}
