package gpufilters.imagej.stack;

import static org.assertj.core.api.Assertions.assertThat;

import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import ij.process.ShortProcessor;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlaneExtremesTest {
  @ParameterizedTest
  @ValueSource(ints = {3, 1023, 1024, 1025, 5000, (1 << 18) + 1, 600_000})
  void areImageJsWhereverTheyLie(int length) {
    Random random = new Random(length);
    for (int at : new int[] {0, random.nextInt(length), length - 1}) {
      for (int odd : new int[] {7, 60_000}) {
        ShortProcessor levels = new ShortProcessor(length, 1);
        for (int i = 0; i < length; i++) {
          levels.set(i, i == at ? odd : 100 + random.nextInt(40_000));
        }
        assertAsImageJ(levels);
        FloatProcessor values = levels.convertToFloatProcessor();
        values.multiply(-0.1);
        assertAsImageJ(values);
        values.setf((at + 1) % length, Float.NaN);
        assertAsImageJ(values);
      }
    }
  }

  @Test
  void areNaNWhereNoPixelIsANumber() {
    float[] plane = new float[2000];
    Arrays.fill(plane, Float.NaN);
    DisplayRange range = PlaneExtremes.of(plane);
    assertThat(range.min).isNaN();
    assertThat(range.max).isNaN();
  }

  private static void assertAsImageJ(ImageProcessor plane) {
    plane.resetMinAndMax();
    DisplayRange range = PlaneExtremes.of(plane.getPixels());
    assertThat(new double[] {range.min, range.max}).containsExactly(plane.getMin(), plane.getMax());
  }
}
