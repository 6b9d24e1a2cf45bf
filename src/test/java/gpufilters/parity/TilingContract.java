package gpufilters.parity;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Border;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.filter.Correlation;
import gpufilters.filter.Operation;
import gpufilters.filter.Operations;
import gpufilters.filter.Outside;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.tiling.TileRunner;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** However a job is cut into tiles, slabs or steps, an engine gives the same bits. */
interface TilingContract extends Cases {
  /** A filter that is not yet tied to an image. */
  record Step(String name, Border border, BiFunction<PixelType, Outside, Operation> filter) {
    Operation on(Picture picture, PixelType type) {
      return filter.apply(type, picture.outside(border));
    }

    Step subtracted() {
      return new Step(
          name + " subtract",
          border,
          (type, outside) -> Operations.subtractFromInput(filter.apply(type, outside), outside));
    }

    @Override
    public String toString() {
      return name + " " + border;
    }
  }

  @Provide
  default Arbitrary<Step> steps() {
    Arbitrary<Step> windowSteps =
        Combinators.combine(
                Arbitraries.of(Statistic.class), windows(), Arbitraries.of(Border.class))
            .as(TilingContract::windowStep);
    Arbitrary<Step> gaussians =
        Combinators.combine(sigmas(), fillingBorders()).as(TilingContract::gaussianStep);
    Arbitrary<Step> correlations =
        Combinators.combine(masks(), fillingBorders())
            .as(
                (weights, border) ->
                    new Step(
                        weights.toString(),
                        border,
                        (type, outside) -> new Correlation(type, outside, weights.mask(), true)));
    Arbitrary<Step> plain = Arbitraries.oneOf(windowSteps, windowSteps, gaussians, correlations);
    return Arbitraries.oneOf(plain, plain, plain, plain.map(Step::subtracted), forks());
  }

  private static Step windowStep(Statistic statistic, Window window, Border border) {
    return new Step(
        statistic + " " + window,
        border,
        (type, outside) -> statistic.operation(type, outside, window));
  }

  private static Step gaussianStep(double[] sigmas, Border border) {
    return new Step(
        "Gaussian " + Arrays.toString(sigmas),
        border,
        (type, outside) -> Operations.gaussian(type, outside, sigmas, false));
  }

  private Arbitrary<Step> forks() {
    double[] narrow = {2, 2, 0};
    return Combinators.combine(sigma(), fillingBorders(), Arbitraries.of(true, false))
        .as(
            (sigma, border, sharpens) ->
                new Step(
                    (sharpens ? "unsharp " : "difference of Gaussians ") + sigma,
                    border,
                    (type, outside) ->
                        sharpens
                            ? Operations.unsharp(type, outside, sigma, sigma, 0.6f)
                            : Operations.differenceOfGaussians(
                                type, outside, narrow, new double[] {sigma, sigma, sigma})));
  }

  @Provide
  default Arbitrary<List<Step>> chains() {
    return steps().list().ofMinSize(2).ofMaxSize(3);
  }

  @Property(seed = SEED, tries = 400)
  default void tilesChangeNoBit(
      @ForAll("pictures") Picture picture,
      @ForAll("steps") Step step,
      @ForAll @IntRange(min = 2, max = 12) int parts) {
    Volume image = picture.volume();
    Operation operation = step.on(picture, picture.type());
    checkTiled(image, operation, parts, image.filtered(operation, engine()));
  }

  /** Here a tile's halo ends inside the image, and the coarse grid must still be the image's. */
  @Example
  default void tilesOfAWideGaussianOrBoxShowNoSeams() {
    Picture picture = new Picture(PixelType.FLOAT32, Region.ofSize(701, 603, 1), Content.NOISE, 1);
    Volume image = picture.volume();
    for (Border border : List.of(Border.NEAREST, Border.CONSTANT, Border.MIRROR, Border.WRAP)) {
      for (Step step :
          List.of(
              gaussianStep(new double[] {30, 30, 0}, border),
              windowStep(Statistic.MEAN, Window.square(50, 50, 0), border))) {
        Operation operation = step.on(picture, picture.type());
        checkTiled(image, operation, 12, image.filtered(operation, engine()));
      }
    }
  }

  @Property(seed = SEED, tries = 100)
  default void aChainEqualsItsStepsOneByOneTiledOrNot(
      @ForAll("pictures") Picture picture,
      @ForAll("chains") List<Step> steps,
      @ForAll @IntRange(min = 2, max = 8) int parts) {
    Volume image = picture.volume();
    Volume oneByOne = image;
    Operation chain = null;
    for (Step step : steps) {
      Operation operation = step.on(picture, oneByOne.type());
      chain = chain == null ? operation : Operations.then(chain, operation);
      oneByOne = oneByOne.filtered(operation, engine());
    }
    checkSameBits(oneByOne, image.filtered(chain, engine()));
    checkTiled(image, chain, parts, oneByOne);
  }

  @Property(seed = SEED, tries = 60)
  default void slabsChangeNoBit(
      @ForAll("pictures") Picture drawn,
      @ForAll("steps") Step step,
      @ForAll @IntRange(min = 1, max = 9) int planesAtOnce) {
    Picture picture =
        new Picture(drawn.type(), Region.ofSize(11, 7, 29), drawn.content(), drawn.seed());
    Volume image = picture.volume();
    Operation operation = step.on(picture, picture.type());
    Volume result = new Volume(operation.resultType(), image.bounds());
    Sink fewPlanes =
        new Sink() {
          @Override
          public void write(int volume, Region region, Buffer pixels) {
            assertThat(region.depth()).isLessThanOrEqualTo(planesAtOnce);
            result.write(volume, region, pixels);
          }

          @Override
          public int planesAtOnce() {
            return planesAtOnce;
          }
        };
    new TileRunner(new Job(operation, image, fewPlanes, Monitor.NONE)).run(List.of(engine()));
    checkSameBits(image.filtered(operation, engine()), result);
  }

  private void checkTiled(Volume image, Operation operation, int parts, Volume untiled) {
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
