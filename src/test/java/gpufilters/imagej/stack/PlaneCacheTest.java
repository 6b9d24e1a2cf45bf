package gpufilters.imagej.stack;

import static gpufilters.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Filter;
import gpufilters.GpuFilters;
import gpufilters.engine.Monitor;
import gpufilters.filters.Filters;
import gpufilters.filters.Recipe;
import gpufilters.options.Options;
import gpufilters.run.FilteredImage;
import ij.ImagePlus;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A virtual stack through caches of every size. */
class PlaneCacheTest {
  private static final int WIDTH = 11;
  private static final int HEIGHT = 240;
  private static final int DEPTH = 30;
  private static final String[] BORDERS = {"nearest", "reflect", "mirror", "wrap", "zero"};
  private static final String[] STEPS = {
    "box radius=2 radius_z=3",
    "median radius=1 radius_z=1 subtract",
    "gaussian sigma=1 sigma_z=0.5",
    "gaussian sigma=10 subtract",
    "maximum radius=0 radius_z=2",
    "convolve mask=[1 2; 3 4; ---; 5 6; 7 8] normalize"
  };

  private record Outcome(int mostReads, int allReads, String handicap) {}

  /** The filter spans 7 planes. */
  @ParameterizedTest
  @CsvSource({
    "8, radius_z=0, 1, 1,",
    "8, radius_z=3, 12, 1,",
    "8, radius_z=3 border=mirror, 13, 1,",
    "8, radius_z=3, 8, 1, few planes",
    "24, radius_z=3, 8, 1, few planes",
    "8, radius_z=3, 5, 2, 2 times",
    "24, radius_z=3 border=reflect, 3, 3, 3 times",
    "16, radius_z=3 subtract, 2, 3, 3 times",
    "8, radius_z=3, 1, 6, 6 times"
  })
  void readsEachPlaneOncePerBand(
      int bitDepth, String typed, int budgetPlanes, int reads, String handicap) {
    Outcome outcome = filter(bitDepth, "box " + typed, budgetPlanes);
    assertThat(outcome.mostReads).isEqualTo(reads);
    if (handicap == null) {
      assertThat(outcome.handicap).isNull();
    } else {
      assertThat(outcome.handicap).contains(handicap);
    }
  }

  @ParameterizedTest
  @CsvSource({"8", "24"})
  void wrapReadsOnlyTheEndsAgain(int bitDepth) {
    assertThat(filter(bitDepth, "box radius_z=3 border=wrap", 10).allReads).isLessThan(DEPTH + 7);
  }

  @Test
  void saysSoIfNotEvenABandsHaloFits() {
    assertThat(filter(8, "box radius=200 radius_z=3", 2).handicap).contains("many times");
  }

  @Property(tries = 60, seed = "11")
  void bandsChangeNoBit(
      @ForAll @IntRange(max = 29) int first,
      @ForAll @IntRange(max = 29) int second,
      @ForAll @IntRange(min = 1, max = 8) int budgetPlanes,
      @ForAll boolean isRgb) {
    filter(isRgb ? 24 : 16, step(first) + "; " + step(second), budgetPlanes);
  }

  private static String step(int index) {
    return STEPS[index % STEPS.length] + " border=" + BORDERS[index / STEPS.length];
  }

  /** Asserts that the pixels are those of the same stack in memory. */
  private static Outcome filter(int bitDepth, String steps, int budgetPlanes) {
    String typed = "steps=[" + steps + "]";
    GeneratedStack stack = new GeneratedStack(bitDepth, WIDTH, HEIGHT, DEPTH);
    InputImage input = new InputImage(stack.open(), false);
    Recipe recipe = new Recipe(Options.parse(Filters.CHAIN, typed + " device=java"));
    FilteredImage filtered = new FilteredImage(input, recipe, Monitor.NONE);
    long planeBytes = input.layout().planeBytes();
    PlaneCache cache =
        new PlaneCache(
            input::plane,
            input.bounds(),
            planeBytes,
            filtered.graph().reach(),
            planeBytes * budgetPlanes);
    input.keepIn(cache);
    ResultPlanes planes = new ResultPlanes(input, filtered, Monitor.NONE);
    PlaneSink sink = planes.inMemory(planes.layout);
    planes.fill(sink, filtered.graph(), Monitor.NONE);

    ImagePlus expected =
        GpuFilters.apply(noise(bitDepth, WIDTH, HEIGHT, DEPTH), Filter.parse("chain", typed));
    for (int z = 0; z < DEPTH; z++) {
      assertThat(sink.plane(z)).isEqualTo(expected.getStack().getPixels(z + 1));
    }
    int[] reads = stack.reads();
    return new Outcome(
        Arrays.stream(reads).max().orElseThrow(), Arrays.stream(reads).sum(), cache.handicap());
  }
}
