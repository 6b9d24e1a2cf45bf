package gpufilters.imagej.stack;

import static gpufilters.Samples.assertSamePixels;
import static gpufilters.Samples.copy;
import static gpufilters.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.engine.Monitor;
import gpufilters.filters.Filters;
import gpufilters.options.Options;
import ij.ImagePlus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SparePlanesTest {
  private static final int LENGTH = 1 << 20;

  @Test
  void noArrayIsHandedOutTwice() {
    SparePlanes spares = new SparePlanes();
    int[] blank = new int[LENGTH];
    IntStream.range(0, 40)
        .parallel()
        .forEach(
            i -> {
              int[] array = (int[]) spares.take(int.class, LENGTH);
              assertThat(Arrays.equals(array, blank)).isTrue();
              Arrays.fill(array, 1);
            });
    assertThat(spares.take(float.class, LENGTH + 1)).isEqualTo(new float[LENGTH + 1]);
  }

  @Test
  void eachPlaneOfABatchKeepsItsOwnSnapshot() {
    Options inPlace = Options.parse(Filters.BOX, "in_place device=java");
    List<ImagePlus> originals = new ArrayList<>();
    List<ImagePlus> filtered = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      ImagePlus image = noise(32, 1100, 1000, 1);
      image.getProcessor().add(i);
      originals.add(copy(image));
      ImagePlus expected =
          ImageFilter.run(image, Options.parse(Filters.BOX, "device=java"), Monitor.NONE);
      filtered.add(ImageFilter.run(image, inPlace, Monitor.NONE));
      assertSamePixels(image, expected);
    }
    for (int i = 0; i < filtered.size(); i++) {
      filtered.get(i).getProcessor().reset();
      assertSamePixels(filtered.get(i), originals.get(i));
    }
  }
}
