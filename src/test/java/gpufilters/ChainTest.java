package gpufilters;

import static gpufilters.Samples.assertRefused;
import static gpufilters.Samples.assertSamePixels;
import static gpufilters.Samples.copy;
import static gpufilters.Samples.noise;

import ij.ImagePlus;
import ij.process.Blitter;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A chain gives what its commands give one after another. */
class ChainTest {
  @Provide
  Arbitrary<List<Filter>> chains() {
    Arbitrary<Filter> filters =
        Arbitraries.of(
            Filter.gaussian(1.5),
            Filter.gaussian(1, 9, 1),
            Filter.box(2),
            Filter.median(1),
            Filter.median(1, 1, 1).shape(Shape.SQUARE),
            Filter.minimum(1.5),
            Filter.maximum(1, 0, 1),
            Filter.percentile(20, 2),
            Filter.convolve("1 2; 3 -1").normalize(),
            Filter.convolve("1; ---; 2; ---; 1").normalize(),
            Filter.differenceOfGaussians(1, 2),
            Filter.unsharpMask(1, 0.5));
    Arbitrary<Border> borders = Arbitraries.of(Border.class).filter(b -> b != Border.IGNORE);
    return Combinators.combine(filters, borders, Arbitraries.of(false, false, true))
        .as((filter, border, subtract) -> (subtract ? filter.subtract() : filter).border(border))
        .list()
        .ofMinSize(1)
        .ofMaxSize(3);
  }

  @Provide
  Arbitrary<Integer> bitDepths() {
    return Arbitraries.of(8, 16, 32, 24);
  }

  @Property(tries = 150, seed = "11")
  void equalsItsStepsInTurn(@ForAll("chains") List<Filter> steps, @ForAll("bitDepths") int depth) {
    ImagePlus image = noise(depth, 19, 13, 1, 4, 2);
    ImagePlus inTurn = image;
    for (Filter step : steps) {
      inTurn = GpuFilters.apply(inTurn, step.device("java"));
    }
    Filter chain = Filter.chain(steps.toArray(Filter[]::new)).device("java");
    assertSamePixels(GpuFilters.apply(image, Filter.parse("chain", chain.options())), inTurn);
  }

  @Tag("system")
  @Test
  void theUsualChainOnOpenCl() {
    ImagePlus image = noise(16, 67, 41, 2);
    ImagePlus inTurn = GpuFilters.apply(image, Filter.median(1));
    inTurn = GpuFilters.apply(inTurn, Filter.gaussian(10).subtract());
    inTurn = GpuFilters.apply(inTurn, Filter.median(1));
    String steps = "steps=[median radius=1; gaussian sigma=10 subtract; median radius=1]";
    assertSamePixels(
        GpuFilters.apply(image, Filter.parse("chain", steps).device("opencl")), inTurn);
  }

  @Test
  void stepsWithNoBorderTakeTheChains() {
    ImagePlus image = noise(8, 15, 11, 1);
    Filter mirrored = Filter.box(3).border(Border.MIRROR);
    assertSamePixels(
        GpuFilters.apply(image, Filter.chain(Filter.gaussian(2), mirrored).constantBorder(9)),
        GpuFilters.apply(GpuFilters.apply(image, Filter.gaussian(2).constantBorder(9)), mirrored));
  }

  @Test
  void subtractOnTheChainTakesAllOfItFromTheInput() {
    ImagePlus image = noise(16, 25, 21, 1);
    Filter opening = Filter.chain(Filter.minimum(2), Filter.maximum(2).border(Border.WRAP));
    ImagePlus topHat = copy(image);
    topHat
        .getProcessor()
        .copyBits(GpuFilters.apply(image, opening).getProcessor(), 0, 0, Blitter.SUBTRACT);
    assertSamePixels(GpuFilters.apply(image, opening.subtract()), topHat);
    Filter widening = Filter.chain(Filter.median(1), Filter.differenceOfGaussians(1, 2));
    assertRefused(() -> GpuFilters.apply(image, widening.subtract()), "output=32-bit");
  }

  @Test
  void aRefusalNamesItsStep() {
    Filter chain = Filter.chain(Filter.median(1), Filter.gaussian(1).constantBorder(300));
    assertRefused(() -> GpuFilters.apply(noise(8, 5, 5, 1), chain), "Step 2", "border_value");
  }

  @Property(tries = 60, seed = "12")
  void anInnerChainIsOneStep(
      @ForAll("chains") List<Filter> inner,
      @ForAll("bitDepths") int depth,
      @ForAll boolean divides) {
    ImagePlus image = noise(depth, 19, 13, 1, 4, 2);
    Filter plain = Filter.chain(inner.toArray(Filter[]::new)).border(Border.MIRROR);
    boolean widens = plain.options().contains("dog");
    Filter step = divides || widens ? plain.divide() : plain.subtract();
    ImagePlus inTurn = image;
    for (Filter each : List.of(Filter.box(1), step, Filter.maximum(1))) {
      inTurn = GpuFilters.apply(inTurn, each.device("java"));
    }
    Filter nested = Filter.chain(Filter.box(1), step, Filter.maximum(1)).device("java");
    assertSamePixels(GpuFilters.apply(image, Filter.parse("chain", nested.options())), inTurn);
  }

  @Test
  void anInnerChainPassesOnTheBorderAndTheScale() {
    ImagePlus image = noise(16, 25, 21, 1);
    image.getCalibration().pixelWidth = 0.5;
    image.getCalibration().pixelHeight = 0.5;
    Filter nested =
        Filter.parse("chain", "steps=[chain steps=[box radius=1] subtract] border=wrap scaled");
    assertSamePixels(
        GpuFilters.apply(image, nested),
        GpuFilters.apply(image, Filter.box(2).border(Border.WRAP).subtract()));
  }
}
