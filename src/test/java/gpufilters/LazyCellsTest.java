package gpufilters;

import static gpufilters.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.engine.opencl.TestDevice;
import java.util.Arrays;
import java.util.Collections;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import net.imglib2.FinalInterval;
import net.imglib2.Interval;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.position.FunctionRandomAccessible;
import net.imglib2.type.numeric.integer.UnsignedShortType;
import net.imglib2.view.Views;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The lazy result of an ImgLib2 image. */
class LazyCellsTest {
  private final AtomicLong pixelsRead = new AtomicLong();

  private RandomAccessibleInterval<UnsignedShortType> pattern(long... size) {
    FunctionRandomAccessible<UnsignedShortType> endless =
        new FunctionRandomAccessible<>(
            size.length,
            (at, pixel) -> {
              pixelsRead.incrementAndGet();
              pixel.set(
                  new SplittableRandom(Arrays.hashCode(at.positionAsLongArray())).nextInt(1 << 16));
            },
            UnsignedShortType::new);
    return Views.interval(endless, new FinalInterval(size));
  }

  private static int[] values(RandomAccessibleInterval<UnsignedShortType> image) {
    return Views.flatIterable(image).stream().mapToInt(UnsignedShortType::get).toArray();
  }

  @ParameterizedTest
  @CsvSource({"java, XYZ", "java, ZXY", "java, YTX", "java, CXY"})
  void manyThreadsSeeTheEagerResultAndMakeEachCellOnce(String device, String axes)
      throws Exception {
    RandomAccessibleInterval<UnsignedShortType> image =
        Views.translate(
            pattern(axes.chars().mapToLong(axis -> axis == 'X' || axis == 'Y' ? 270 : 6).toArray()),
            5,
            -7,
            9);
    Filter filter = Filter.median(1, 1, 1).device(device);
    int[] expected = values(ImgLib2Filters.apply(image, axes, filter));
    pixelsRead.set(0);
    RandomAccessibleInterval<UnsignedShortType> lazy =
        ImgLib2Filters.apply(image, axes, filter.virtual());
    assertThat(pixelsRead).hasValueLessThan(9);
    ExecutorService viewers = Executors.newFixedThreadPool(16);
    for (Future<int[]> seen :
        viewers.invokeAll(Collections.<Callable<int[]>>nCopies(16, () -> values(lazy)))) {
      assertThat(seen.get()).isEqualTo(expected);
    }
    viewers.shutdown();
    assertThat(lazy.minAsLongArray()).containsExactly(5, -7, 9);
    assertThat(pixelsRead).hasValueLessThan(2L * expected.length);
  }

  @Tag("system")
  @Test
  void soTheyDoOnOpenCl() throws Exception {
    manyThreadsSeeTheEagerResultAndMakeEachCellOnce(TestDevice.KEY, "XYZ");
    anImageOfAnySizeOpensAtOnce(TestDevice.KEY);
  }

  @ParameterizedTest
  @ValueSource(strings = "java")
  void anImageOfAnySizeOpensAtOnce(String device) {
    long side = 1_000_000_000;
    RandomAccessibleInterval<UnsignedShortType> image = pattern(side, side, 100_000);
    Filter filter =
        Filter.chain(Filter.median(1, 1, 1), Filter.gaussian(2))
            .border(Border.REFLECT)
            .device(device);
    RandomAccessibleInterval<UnsignedShortType> lazy =
        ImgLib2Filters.apply(image, "XYZ", filter.virtual());
    long[] last = image.maxAsLongArray();
    RandomAccessibleInterval<UnsignedShortType> corner =
        ImgLib2Filters.apply(
            Views.interval(image, new long[] {side - 40, side - 40, 99_990}, last), "XYZ", filter);
    Interval seen = new FinalInterval(new long[] {side - 9, side - 9, 99_997}, last);
    assertThat(values(Views.interval(lazy, seen))).isEqualTo(values(Views.interval(corner, seen)));
    assertRefused(() -> ImgLib2Filters.apply(image, "XYZ", filter), "virtual");
  }
}
