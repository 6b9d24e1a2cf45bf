package gpufilters.engine.opencl;

import static gpufilters.image.PixelType.FLOAT32;
import static gpufilters.image.PixelType.UINT16;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Border;
import gpufilters.device.FamilyChecks;
import gpufilters.engine.Monitor;
import gpufilters.graph.Correlation;
import gpufilters.graph.Input;
import gpufilters.graph.Mask;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.parity.Content;
import gpufilters.parity.Graphs;
import gpufilters.parity.LargeMask;
import gpufilters.parity.Oracle;
import gpufilters.parity.Volume;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which masks take which kernels, and the limits of the number-theoretic transform. */
class TransformTest {
  private static final long BUDGET = 256 << 20;

  @ParameterizedTest
  @CsvSource({
    "POSITIVE, FLOAT32, 31, 1, correlate",
    "POSITIVE, FLOAT32, 41, 1, recombine",
    "POSITIVE, UINT16, 31, 31, recombine",
    "DISC, UINT8, 23, 1, recombine",
    "MEASURED, UINT16, 19, 1, recombine",
    "GAUSSIAN, FLOAT32, 7, 1, correlate",
    "GAUSSIAN, FLOAT32, 255, 1, correlate correlate",
    "GAUSSIAN, UINT16, 31, 31, correlate correlate correlate",
    "GAUSSIAN, FLOAT32, 1023, 1, recombine correlate",
    "WHOLE_PRODUCTS, UINT16, 15, 1, correlate correlate",
    // A float cannot hold the first pass's sums.
    "WHOLE_PRODUCTS, UINT16, 201, 1, recombine"
  })
  void aMaskTakesItsKernels(LargeMask kind, PixelType type, int side, int depth, String kernels) {
    Region image = Region.ofSize(40, 30, depth);
    Node node = nearest(type, image, kind.of(Region.ofSize(side, side, depth), 1), true);
    Block unread = Block.allocate(Region.PIXEL, type);
    List<Launch> launches =
        DryRun.of(
            Graphs.job(node, unread, unread, Monitor.NONE),
            image,
            new DeviceLimits(256, BUDGET, Set.of()));
    assertThat(launches.stream().map(Launch::kernel).filter(name -> name.matches("corr.*|rec.*")))
        .containsExactly(kernels.split(" "));
  }

  private static Node nearest(PixelType type, Region image, Mask mask, boolean normalize) {
    Outside outside = new Outside(image, Border.NEAREST, 0);
    return new Correlation(new Input(type, image), outside, mask, normalize);
  }

  /**
   * Little scratch means short lines in many batches. The other device takes five levels at once.
   */
  @Tag("system")
  @Test
  void budgetAndLimitsChangeNoBit() {
    Volume image = Content.NON_FINITE.volume(FLOAT32, Region.ofSize(260, 190, 2), 1);
    Mask mask = LargeMask.ZERO_SUM.of(Region.ofSize(45, 41, 1), 1);
    Node node = nearest(FLOAT32, image.bounds(), mask, false);
    float[] cramped = image.filtered(node, TestDevice.shared().engine(1 << 20)).values();
    try (OpenClDevice device = TestDevice.limited(DeviceLimits.SMALLEST_GROUP, BUDGET)) {
      assertThat(image.filtered(node, device.engine(BUDGET)).values()).isEqualTo(cramped);
      assertThat(FamilyChecks.of(Family.LARGE_MASKS))
          .allMatch(check -> check.passesOn(device.engine(BUDGET)));
    }
  }

  /** Equal weights on the brightest pixels come within a factor of two of what the primes hold. */
  @Tag("system")
  @Test
  void noSumOutgrowsItsPrimes() {
    Region size = Region.ofSize(61, 59, 1);
    for (PixelType type : List.of(UINT16, FLOAT32)) {
      float brightest = type == UINT16 ? 0xffff : -Math.nextDown(65536f);
      Volume image = Volume.of(type, Region.ofSize(3, 2, 1), (x, y, z) -> brightest);
      for (int exponent = 0; exponent < 64; exponent++) {
        float[] weights = new float[(int) size.voxels()];
        Arrays.fill(weights, 0.5f);
        weights[1] = Math.scalb(0.5f, -exponent - 1);
        Mask mask = new Mask(size.width(), size.height(), 1, weights);
        new Oracle(image, new Outside(image.bounds(), Border.NEAREST, 0))
            .correlation(mask, true)
            .check(
                image.filtered(
                    nearest(type, image.bounds(), mask, true), TestDevice.shared().engine(BUDGET)));
      }
    }
  }
}
