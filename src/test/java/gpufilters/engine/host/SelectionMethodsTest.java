package gpufilters.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Border;
import gpufilters.graph.Outside;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.parity.Content;
import gpufilters.parity.Oracle;
import gpufilters.parity.Statistic;
import gpufilters.parity.Volume;
import gpufilters.parity.Window;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The window and the pixels both decide which method selects: these reach each on purpose. */
class SelectionMethodsTest {
  private static final Region PLANE = Region.ofSize(83, 59, 1);
  private static final Region VOLUME = Region.ofSize(71, 18, 9);

  @Test
  void networksServePlanesVolumesAndLongLines() {
    checkNetwork(PLANE, Window.disc(5, 5));
    checkNetwork(PLANE, Window.square(0, 30, 0));
    checkNetwork(VOLUME, Window.ellipsoid(3, 3, 3));
    checkNetwork(VOLUME, Window.square(2, 0, 2));
    checkNetwork(Region.ofSize(64, 1, 331), Window.square(0, 0, 140));
  }

  private static void checkNetwork(Region size, Window window) {
    assertThat(NetworkSelection.suits(window.footprint(), size)).isTrue();
    check(Content.NOISE.volume(PixelType.FLOAT32, size, 1), window);
    check(Content.NON_FINITE.volume(PixelType.FLOAT32, size, 2), window);
  }

  /** Few levels close together, few far apart, and nearly as many as there are pixels. */
  @Test
  void talliesServeEverySpreadOfLevelsWithAndWithoutNan() {
    Window window = Window.disc(8, 8);
    assertThat(NetworkSelection.suits(window.footprint(), PLANE)).isFalse();
    Random random = new Random(3);
    check(Content.NOISE.volume(PixelType.UINT8, PLANE, 4), window);
    check(Content.TWO_LEVELS.volume(PixelType.UINT8, PLANE, 5), window);
    for (int levels : new int[] {1, 2, 3, 4, 300, 1_000_000}) {
      for (double nanShare : new double[] {0, 0.3}) {
        Volume.Field field =
            (x, y, z) -> random.nextDouble() < nanShare ? Double.NaN : random.nextInt(levels) - 0.5;
        check(Volume.of(PixelType.FLOAT32, PLANE, field), window);
      }
    }
  }

  private static void check(Volume image, Window window) {
    check(image, window, Statistic.PERCENTILE_20, Border.NEAREST);
    check(image, window, Statistic.MEDIAN, Border.IGNORE);
  }

  private static void check(Volume image, Window window, Statistic statistic, Border border) {
    Outside outside = new Outside(image.bounds(), border, 0);
    Volume ours =
        image.filtered(statistic.operation(image.type(), outside, window), new HostEngine());
    new Oracle(image, outside).of(statistic, window).check(ours);
  }
}
