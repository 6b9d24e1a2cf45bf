package gpufilters.options;

import static gpufilters.Samples.assertSamePixels;
import static gpufilters.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.engine.Monitor;
import gpufilters.filters.Chain;
import gpufilters.filters.Filters;
import gpufilters.imagej.stack.ImageFilter;
import ij.ImagePlus;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a dialog says of a key holds for every filter. */
class ShownValuesTest {
  static List<Options> filters() {
    List<Options> all = new ArrayList<>();
    for (FilterKind kind : Filters.all()) {
      Options example = Options.parse(kind, kind.example()).with(Keys.DEVICE, "java");
      if (example.takes(Keys.SHAPE)) {
        for (String shape : Keys.SHAPE.choices()) {
          all.add(example.withText(Keys.SHAPE, shape));
          all.add(example.withText(Keys.SHAPE, shape).with(Keys.RADIUS_Z, 1.0));
        }
      } else if (!example.takes(Chain.STEPS)) {
        all.add(example);
      }
    }
    return all;
  }

  @ParameterizedTest
  @MethodSource("filters")
  void theUsualBorderIsTheOneInForce(Options options) {
    ImagePlus image = noise(16, 24, 20, 4);
    assertSamePixels(
        ImageFilter.run(image, options.with(Keys.BORDER, options.usualBorder()), Monitor.NONE),
        ImageFilter.run(image, options, Monitor.NONE));
  }

  @Test
  void eachChoiceOfASharedKeyHasAMeaningOfItsOwn() {
    for (Key<?> key : Keys.SHARED) {
      assertThat(key.choices().stream().map(key::meaning))
          .as(key.name())
          .doesNotContain("")
          .doesNotHaveDuplicates();
    }
  }
}
