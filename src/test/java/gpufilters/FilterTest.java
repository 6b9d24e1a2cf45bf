package gpufilters;

import static gpufilters.Samples.assertRefused;
import static gpufilters.Samples.assertSamePixels;
import static gpufilters.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;

import ij.ImagePlus;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilterTest {
  @Test
  void isAnImmutableValue() {
    Filter median = Filter.median(2);
    assertThat(median.border(Border.MIRROR))
        .isEqualTo(Filter.parse("GPU Median...", "border=mirror radius=2.0"))
        .hasSameHashCodeAs(Filter.parse("median", "radius=2 border=mirror"))
        .isNotEqualTo(median);
    assertThat(median).hasToString("median radius=2");
  }

  @Test
  void copiesAndChecksMasks() {
    float[][] rows = {{1, 2}, {3, 0.1f}};
    Filter filter = Filter.convolve(rows);
    rows[0][0] = 9;
    assertThat(filter.options()).isEqualTo("mask=[1 2; 3 0.1]");
    assertRefused(() -> Filter.convolve(new float[][] {{1, 2}, {3}}), "ragged");
    assertRefused(() -> Filter.convolve(new float[][] {{Float.NaN}}), "NaN");
    assertRefused(() -> Filter.convolve(new float[0][]), "empty");
  }

  @Test
  void refusesBadValuesAtOnceAndBadCombinationsWhenApplied() {
    assertRefused(() -> Filter.gaussian(Double.NaN), "sigma", "NaN");
    assertRefused(() -> Filter.median(-1), "radius", "-1");
    assertRefused(() -> Filter.gaussian(1).normalize(), "normalize", "sigma_y");
    Filter fractional = Filter.box(2.5);
    ImagePlus image = noise(8, 5, 5, 1);
    assertRefused(() -> GpuFilters.apply(image, fractional), "whole", "shape=disc");
    assertThat(GpuFilters.apply(image, fractional.shape(Shape.DISC)).getWidth()).isEqualTo(5);
  }

  @Test
  void anotherBorderDropsTheConstant() {
    assertThat(Filter.box(1).constantBorder(4).border(Border.WRAP).options())
        .isEqualTo("radius=1 border=wrap");
  }

  @Test
  void chainsOfChainsAreFlat() {
    Filter opening = Filter.chain(Filter.minimum(1), Filter.maximum(1));
    assertThat(Filter.chain(opening, Filter.box(1)).options())
        .isEqualTo("steps=[minimum radius=1; maximum radius=1; box radius=1]");
    assertRefused(() -> Filter.chain(Filter.box(1).device("java")), "Step 1", "whole chain");
    assertRefused(Filter::chain, "no steps");
  }

  @ParameterizedTest
  @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG"})
  void replaysUnderAnyLocale(String tag) {
    String typed =
        "STEPS=[MINIMUM RADIUS=1.5 SHAPE=ELLIPSOID BORDER=IGNORE; convolve mask=[0.25 1e-3] FLIP]"
            + " OUTPUT=32-BIT BORDER=MIRROR DEVICE=java";
    ImagePlus image = noise(16, 9, 9, 1);
    Filter usual = Filter.parse("chain", typed);
    ImagePlus expected = GpuFilters.apply(image, usual);
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(tag));
    try {
      Filter local = Filter.parse("CHAIN", typed);
      assertThat(local.options()).isEqualTo(usual.options());
      ImagePlus result = GpuFilters.apply(image, Filter.parse(local.name(), local.options()));
      assertSamePixels(result, expected);
      assertThat(result.getInfoProperty()).isEqualTo(expected.getInfoProperty());
      assertRefused(() -> Filter.parse("gaussian", "sigma=10000.5"), "10000.5", "10,000");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void manyThreadsFilterOneImage() {
    ImagePlus image = noise(24, 64, 48, 3);
    ImagePlus expected = GpuFilters.apply(image, Filter.median(1));
    IntStream.range(0, 32)
        .parallel()
        .forEach(i -> assertSamePixels(GpuFilters.apply(image, Filter.median(1)), expected));
  }
}
