package gpufilters.device;

import gpufilters.Border;
import gpufilters.FilterException;
import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.graph.Blur;
import gpufilters.graph.Footprint;
import gpufilters.graph.Input;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Selection;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Volumes;
import java.util.Arrays;
import java.util.Optional;

/**
 * A median and then a Gaussian on a small float image, which must give the Java engine's bits. That
 * takes working transfers, local memory and barriers, and a compiler that keeps float order.
 */
final class SelfTest {
  private static final Region IMAGE = Region.ofSize(67, 71, 1);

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
    Block input = Block.allocate(IMAGE, PixelType.FLOAT32);
    for (int i = 0; i < IMAGE.voxels(); i++) {
      int scrambled = i * 0x9E3779B9;
      input.set(i, scrambled * (scrambled >>> 15) / 1e6f);
    }
    Node median =
        Selection.of(new Input(input.type(), IMAGE), outside, Footprint.square(1, 1, 0), 50);
    Node graph = Blur.gaussian(median, outside, new double[] {2, 2, 0}, false);
    float[] result = new float[(int) IMAGE.voxels()];
    Job job =
        new Job(graph, input, new Volumes(IMAGE, Axis.Z), Block.wrap(IMAGE, result), Monitor.NONE);
    engine.filter(job, IMAGE, share -> {});
    return result;
  }
}
