package gpufilters.device;

import gpufilters.Border;
import gpufilters.FilterException;
import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.filter.Footprint;
import gpufilters.filter.Operation;
import gpufilters.filter.Operations;
import gpufilters.filter.Outside;
import gpufilters.filter.Selection;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.image.Source;
import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Optional;

/**
 * A median and then a Gaussian on a small float image, which must give the Java engine's bits. That
 * takes working transfers, local memory and barriers, and a compiler that keeps float order.
 */
final class SelfTest implements Source, Sink {
  private static final Region IMAGE = Region.ofSize(67, 71, 1);

  private final float[] result = new float[(int) IMAGE.voxels()];

  private SelfTest() {}

  static Optional<String> faultOf(Engine engine) {
    try {
      return Arrays.equals(resultOf(engine), resultOf(new HostEngine()))
          ? Optional.empty()
          : Optional.of("it computed wrong pixels in its self-test. Update its driver");
    } catch (FilterException e) {
      return Optional.of("its self-test failed: " + e.getMessage());
    }
  }

  private static float[] resultOf(Engine engine) {
    Outside outside = new Outside(IMAGE, Border.NEAREST, 0);
    Operation operation =
        Operations.then(
            Selection.of(PixelType.FLOAT32, outside, Footprint.square(1, 1, 0), 50),
            Operations.gaussian(PixelType.FLOAT32, outside, new double[] {2, 2, 0}, false));
    SelfTest test = new SelfTest();
    engine.filter(new Job(operation, test, test, Monitor.NONE), 0, IMAGE, share -> {});
    return test.result;
  }

  @Override
  public PixelType type() {
    return PixelType.FLOAT32;
  }

  @Override
  public Region bounds() {
    return IMAGE;
  }

  @Override
  public int volumes() {
    return 1;
  }

  @Override
  public int planesAtOnce() {
    return 1;
  }

  @Override
  public void read(int volume, Region region, Buffer pixels) {
    for (int y = region.y(); y < region.y() + region.height(); y++) {
      for (int x = region.x(); x < region.x() + region.width(); x++) {
        int scrambled = (y * IMAGE.width() + x) * 0x9E3779B9;
        ((FloatBuffer) pixels).put(scrambled * (scrambled >>> 15) / 1e6f);
      }
    }
  }

  @Override
  public void write(int volume, Region region, Buffer pixels) {
    for (int y = region.y(); y < region.y() + region.height(); y++) {
      ((FloatBuffer) pixels).get(result, y * IMAGE.width() + region.x(), region.width());
    }
  }
}
