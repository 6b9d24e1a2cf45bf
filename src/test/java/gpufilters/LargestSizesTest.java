package gpufilters;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.engine.Monitor;
import gpufilters.engine.opencl.TestDevice;
import gpufilters.filters.Filters;
import gpufilters.imagej.stack.ImageFilter;
import gpufilters.options.Options;
import gpufilters.syntax.Limits;
import ij.ImagePlus;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** At the documented limits a job finishes, alike on both engines, and can be cancelled. */
@Tag("system")
class LargestSizesTest {
  private static final List<String> DEVICES = List.of("java", TestDevice.KEY);

  static List<Named<Filter>> largest() {
    float[][] mask = new float[Limits.MASK_SIDE][Limits.MASK_SIDE];
    for (int y = 0; y < mask.length; y++) {
      Arrays.fill(mask[y], y % 3);
    }
    return List.of(
        Named.of("sigma", Filter.gaussian(Limits.SIGMA).border(Border.MIRROR)),
        Named.of("square", Filter.box(Limits.RADIUS).border(Border.MIRROR)),
        Named.of("disc", Filter.box(Limits.PLANE_RADIUS).shape(Shape.DISC)),
        Named.of("median", Filter.median(Limits.PLANE_RADIUS).border(Border.MIRROR)),
        Named.of("3D median", Filter.median(99, 99, 99).border(Border.MIRROR)),
        Named.of("variance", Filter.variance(Limits.PLANE_RADIUS).border(Border.MIRROR)),
        Named.of("3D variance", Filter.variance(99, 99, 99)),
        Named.of("ball", Filter.subtractBackground(Limits.BALL_RADIUS)),
        Named.of("derivative", Filter.laplacianOfGaussian(Limits.SIGMA).border(Border.MIRROR)),
        Named.of("mask", Filter.convolve(mask).normalize()));
  }

  @ParameterizedTest
  @MethodSource("largest")
  void finishesAndCanBeCancelled(Filter filter) {
    ImagePlus image = Samples.noise(16, 7, 5, 2);
    for (String device : DEVICES) {
      Options options =
          Options.parse(Filters.named(filter.name()), filter.device(device).options());
      assertThatThrownBy(() -> ImageFilter.run(image, options, cancellingSoon()))
          .isInstanceOf(CancellationException.class);
    }
    Samples.assertSamePixels(
        GpuFilters.apply(image, filter.device("java")),
        GpuFilters.apply(image, filter.device(TestDevice.KEY)));
  }

  private static Monitor cancellingSoon() {
    AtomicInteger polls = new AtomicInteger();
    return new Monitor() {
      @Override
      public boolean isCancelled() {
        return polls.incrementAndGet() > 2;
      }
    };
  }

  /** Each step pulls pieces from both edges, which must not multiply along the chain. */
  @Test
  void theLongestChainWrapsAcrossTiles() {
    ImagePlus image = Samples.noise(16, 700, 4000, 1);
    Filter step = Filter.box(1).border(Border.WRAP);
    ImagePlus oneByOne = image;
    for (int i = 0; i < Limits.STEPS; i++) {
      oneByOne = GpuFilters.apply(oneByOne, step.device("java"));
    }
    Filter chain = Filter.chain(Collections.nCopies(Limits.STEPS, step).toArray(Filter[]::new));
    for (String device : DEVICES) {
      Samples.assertSamePixels(oneByOne, GpuFilters.apply(image, chain.device(device)));
    }
  }
}
