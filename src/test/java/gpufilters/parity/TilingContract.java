package gpufilters.parity;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Border;
import gpufilters.engine.Monitor;
import gpufilters.filters.DifferenceOfGaussians;
import gpufilters.graph.Blur;
import gpufilters.graph.Correlation;
import gpufilters.graph.Input;
import gpufilters.graph.Mask;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Pointwise;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.tiling.TileRunner;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** However a job is cut into tiles, slabs or steps, an engine gives the same bits. */
interface TilingContract extends Cases {
  /** A filter that is not yet tied to an image. In a chain it takes the type that comes to it. */
  record Step(String name, Setup<?> setup, BiFunction<Node, Outside, Node> filter) {
    Node on(TestImage picture) {
      return after(new Input(picture.type(), picture.bounds()));
    }

    Node after(Node input) {
      return filter.apply(
          input,
          new Outside(input.bounds(), setup.border(), input.type().isInteger() ? 201 : -37.25f));
    }

    Step subtracted() {
      return new Step(
          "subtracted " + name,
          setup,
          (input, outside) -> Pointwise.difference(input, filter.apply(input, outside)));
    }

    @Override
    public String toString() {
      return name + " " + setup;
    }
  }

  @Provide
  default Arbitrary<Step> steps() {
    Arbitrary<Setup<Sigmas>> blurs =
        Arbitraries.oneOf(blurs(), setups(sigmaList(), List.of(Border.NEAREST)));
    Arbitrary<Step> windows = windowFilters().map(TilingContract::windowStep);
    Arbitrary<Step> plain =
        Arbitraries.oneOf(
            windows,
            windows,
            blurs.map(TilingContract::gaussianStep),
            masks().map(TilingContract::maskStep));
    Arbitrary<Step> forks =
        Arbitraries.oneOf(
            plain.map(Step::subtracted),
            plain.map(Step::subtracted),
            blurs.map(TilingContract::unsharpStep),
            blurs.map(TilingContract::differenceStep));
    return Arbitraries.oneOf(plain, plain, forks);
  }

  private static Step windowStep(Setup<WindowFilter> setup) {
    WindowFilter filter = setup.filter();
    return new Step(
        "window",
        setup,
        (input, outside) -> filter.statistic().of(input, outside, filter.window()));
  }

  private static Step gaussianStep(Setup<Sigmas> setup) {
    double[] sigmas = setup.filter().toArray();
    return new Step(
        "Gaussian", setup, (input, outside) -> Blur.gaussian(input, outside, sigmas, false));
  }

  private static Step maskStep(Setup<Weights> setup) {
    Mask mask = setup.filter().mask();
    return new Step("mask", setup, (input, outside) -> new Correlation(input, outside, mask, true));
  }

  private static Step unsharpStep(Setup<Sigmas> setup) {
    return new Step(
        "unsharp mask", setup, (input, outside) -> Graphs.unsharp(input, outside, 2, 0.6f));
  }

  private static Step differenceStep(Setup<Sigmas> setup) {
    double[] first = {2, 2, 0};
    double[] second = setup.filter().toArray();
    return new Step(
        "difference of Gaussians",
        setup,
        (input, outside) ->
            DifferenceOfGaussians.of(Pointwise.toFloat(input), outside, first, second));
  }

  /** Steps that were set up for one type, so that a chain needs few new programs. */
  @Provide
  default Arbitrary<List<Step>> chains() {
    return Arbitraries.of(PixelType.class)
        .flatMap(
            type ->
                steps()
                    .filter(step -> step.setup().type() == type)
                    .list()
                    .ofMinSize(2)
                    .ofMaxSize(3));
  }

  @Property(seed = SEED, tries = 400)
  default void tilesChangeNoBit(
      @ForAll("pictures") TestImage drawn,
      @ForAll("steps") Step step,
      @ForAll @IntRange(min = 2, max = 12) int parts) {
    TestImage picture = drawn.as(step.setup().type());
    Volume image = picture.volume();
    Node operation = step.on(picture);
    checkTiled(image, operation, parts, image.filtered(operation, engine()));
  }

  /** Here a tile's halo ends inside the image, and the coarse grid must still be the image's. */
  @Example
  default void tilesOfAWideGaussianOrBoxShowNoSeams() {
    TestImage picture =
        new TestImage(PixelType.FLOAT32, Region.ofSize(701, 603, 1), Content.CANCELLING, 1);
    Volume image = picture.volume();
    WindowFilter box = new WindowFilter(Statistic.MEAN, Window.square(50, 50, 0));
    for (Border border : List.of(Border.NEAREST, Border.CONSTANT, Border.MIRROR, Border.WRAP)) {
      for (Step step :
          List.of(
              gaussianStep(new Setup<>(new Sigmas(30, 30, 0), picture.type(), border)),
              windowStep(new Setup<>(box, picture.type(), border)))) {
        Node operation = step.on(picture);
        checkTiled(image, operation, 12, image.filtered(operation, engine()));
      }
    }
  }

  @Property(seed = SEED, tries = 100)
  default void aChainEqualsItsStepsOneByOneTiledOrNot(
      @ForAll("pictures") TestImage drawn,
      @ForAll("chains") List<Step> steps,
      @ForAll @IntRange(min = 2, max = 8) int parts) {
    TestImage picture = drawn.as(steps.get(0).setup().type());
    Volume image = picture.volume();
    Volume oneByOne = image;
    Node chain = image.input();
    for (Step step : steps) {
      Node operation = step.on(picture.as(oneByOne.type()));
      chain = step.after(chain);
      oneByOne = oneByOne.filtered(operation, engine());
    }
    checkSameBits(oneByOne, image.filtered(chain, engine()));
    checkTiled(image, chain, parts, oneByOne);
  }

  @Property(seed = SEED, tries = 60)
  default void slabsChangeNoBit(
      @ForAll("pictures") TestImage drawn,
      @ForAll("steps") Step step,
      @ForAll @IntRange(min = 1, max = 9) int planesAtOnce) {
    TestImage picture =
        new TestImage(step.setup().type(), Region.ofSize(11, 7, 29), drawn.content(), drawn.seed());
    Volume image = picture.volume();
    Node operation = step.on(picture);
    Volume result = new Volume(operation.type(), image.bounds());
    Sink fewPlanes =
        new Sink() {
          @Override
          public void write(Block block) {
            assertThat(block.bounds().depth()).isLessThanOrEqualTo(planesAtOnce);
            result.write(block);
          }

          @Override
          public int planesAtOnce() {
            return planesAtOnce;
          }
        };
    new TileRunner(Graphs.job(operation, image, fewPlanes, Monitor.NONE)).run(List.of(engine()));
    checkSameBits(image.filtered(operation, engine()), result);
  }

  default void checkTiled(Volume image, Node operation, int parts, Volume untiled) {
    SmallTiles small = new SmallTiles(engine(), operation, image.bounds(), parts);
    checkSameBits(untiled, image.filtered(operation, small));
    assertThat(small.tilesFiltered() * small.memoryBudget())
        .isGreaterThanOrEqualTo(image.bounds().voxels());
  }

  private static void checkSameBits(Volume expected, Volume actual) {
    Expected.exactly(expected).check(actual);
    assertThat(Arrays.mismatch(expected.values(), actual.values()))
        .as("the first zero of another sign")
        .isEqualTo(-1);
  }
}
