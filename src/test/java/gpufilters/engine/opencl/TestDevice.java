package gpufilters.engine.opencl;

import gpufilters.device.Dispatcher;

/** The OpenCL device under test: the best one, unless gpufilters.test.device names another. */
public final class TestDevice {
  public static final String KEY = System.getProperty("gpufilters.test.device", "opencl");

  private TestDevice() {}

  /** The device that the filters themselves use. */
  static OpenClDevice shared() {
    return ((OpenClEngine) Dispatcher.engines(KEY).get(0)).device();
  }

  /**
   * The same device with a session of its own, held to a small card's limits. Buffers have no spare
   * bytes, so that Oclgrind sees every overrun.
   */
  static OpenClDevice limited(int largestGroup, long largestBuffer) {
    return limited(largestGroup, largestBuffer, false);
  }

  /** Any device can play integrated graphics, with mapped buffers and few registers. */
  static OpenClDevice limited(int largestGroup, long largestBuffer, boolean integrated) {
    DeviceLimits limits =
        new DeviceLimits(largestGroup, largestBuffer, integrated, !integrated) {
          @Override
          long capacityFor(long bytes) {
            return bytes;
          }
        };
    return new OpenClDevice(shared().info(), limits);
  }

  public static long allocatedBytes() {
    return shared().allocatedBytes();
  }

  public static int liveHandles() {
    return Driver.liveHandles();
  }
}
