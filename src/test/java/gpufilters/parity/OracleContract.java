package gpufilters.parity;

import static gpufilters.image.PixelType.FLOAT32;
import static gpufilters.image.PixelType.UINT16;

import gpufilters.Border;
import gpufilters.engine.Engine;
import gpufilters.filters.DifferenceOfGaussians;
import gpufilters.graph.Correlation;
import gpufilters.graph.Mask;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Pointwise;
import gpufilters.image.Region;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** An engine meets the oracle on the borders, windows, masks and filters that ImageJ lacks. */
interface OracleContract extends Cases {
  @Property(seed = SEED, tries = 600)
  default void windowFiltersMeetTheOracle(
      @ForAll("pictures") TestImage picture, @ForAll("windowFilters") Setup<WindowFilter> setup) {
    Trial trial = new Trial(picture, setup);
    WindowFilter filter = setup.filter();
    trial.check(
        filter.statistic().operation(setup.type(), trial.outside(), filter.window()),
        trial.oracle().of(filter.statistic(), filter.window()),
        engine());
  }

  /** Too many voxels for the oracle; but a window that covers the image has a known answer. */
  @Example
  default void cuboidsOfTheLargestRadiusTakeInTheWholeImage() {
    TestImage picture = new TestImage(UINT16, Region.ofSize(13, 7, 5), Content.NOISE, 1);
    Volume image = picture.volume();
    Window largest = Window.square(10_000, 10_000, 10_000);
    Outside clipped = picture.outside(Border.IGNORE);
    Window covering = Window.square(12, 6, 4);
    new Oracle(image, clipped)
        .of(Statistic.MEAN, covering)
        .check(image.filtered(Statistic.MEAN.operation(UINT16, clipped, largest), engine()));
    Node maximum = Statistic.MAXIMUM.operation(UINT16, picture.outside(Border.MIRROR), largest);
    new Oracle(image, clipped)
        .of(Statistic.MAXIMUM, covering)
        .check(image.filtered(maximum, engine()));
  }

  @Property(seed = SEED, tries = 200)
  default void masksMeetTheOracle(
      @ForAll("summablePictures") TestImage picture,
      @ForAll("masks") Setup<Weights> setup,
      @ForAll boolean normalize) {
    Trial trial = new Trial(picture, setup);
    Mask mask = setup.filter().mask();
    trial.check(
        new Correlation(
            Graphs.input(setup.type(), trial.outside()), trial.outside(), mask, normalize),
        trial.oracle().correlation(mask, normalize),
        engine());
  }

  @Property(seed = SEED, tries = 150)
  default void gaussianMeetsTheOracle(
      @ForAll("finitePictures") TestImage picture, @ForAll("blurs") Setup<Sigmas> setup) {
    Trial trial = new Trial(picture, setup);
    double[] sigmas = setup.filter().toArray();
    trial.check(
        Graphs.gaussian(setup.type(), trial.outside(), sigmas, false),
        trial.gaussianOracle().blur(sigmas),
        engine());
  }

  /** Only a direct sum says how far a NaN spreads. */
  @Property(seed = SEED, tries = 80)
  default void gaussianSpreadsNanAndInfinityOverItsTaps(
      @ForAll("summablePictures") TestImage picture, @ForAll("narrowBlurs") Setup<Sigmas> setup) {
    gaussianMeetsTheOracle(picture, new Setup<>(setup.filter(), FLOAT32, setup.border()));
  }

  @Property(seed = SEED, tries = 60)
  default void differenceOfGaussiansMeetsTheOracle(
      @ForAll("finitePictures") TestImage picture, @ForAll("blurs") Setup<Sigmas> setup) {
    Trial trial = new Trial(picture, setup);
    double[] first = {2, 2, 0};
    double[] second = setup.filter().toArray();
    trial.check(
        DifferenceOfGaussians.of(
            Pointwise.toFloat(trial.image().input()), trial.outside(), first, second),
        trial.gaussianOracle().difference(first, second),
        engine());
  }

  @Property(seed = SEED, tries = 40)
  default void unsharpMaskMeetsTheOracle(
      @ForAll("finitePictures") TestImage picture, @ForAll("blurs") Setup<Sigmas> setup) {
    Trial trial = new Trial(picture, setup);
    trial.check(
        Graphs.unsharp(Graphs.input(setup.type(), trial.outside()), trial.outside(), 2, 0.6f),
        trial.gaussianOracle().unsharp(2, 0.6f),
        engine());
  }

  @Property(seed = SEED, tries = 60)
  default void subtractingMeetsTheOracle(
      @ForAll("pictures") TestImage picture, @ForAll("windowFilters") Setup<WindowFilter> setup) {
    Trial trial = new Trial(picture, setup);
    WindowFilter filter = setup.filter();
    Node input = trial.image().input();
    Node background = filter.statistic().of(input, trial.outside(), filter.window());
    trial.check(
        Pointwise.difference(input, background),
        trial.oracle().subtracted(trial.oracle().of(filter.statistic(), filter.window())),
        engine());
  }

  @Property(seed = SEED, tries = 30)
  default void floatOutputConvertsBeforeFiltering(
      @ForAll("pictures") TestImage picture, @ForAll("circles") Window window) {
    Volume image = picture.volume();
    Outside outside = picture.outside(Border.NEAREST);
    Node mean = Statistic.MEAN.of(Pointwise.toFloat(image.input()), outside, window);
    new Oracle(image.asFloat(), outside)
        .of(Statistic.MEAN, window)
        .check(image.filtered(mean, engine()));
  }

  /** A picture in a setup's type, under its border. */
  record Trial(Volume image, Outside outside) {
    Trial(TestImage picture, Setup<?> setup) {
      this(picture.as(setup.type()).volume(), picture.as(setup.type()).outside(setup.border()));
    }

    Oracle oracle() {
      return new Oracle(image, outside);
    }

    GaussianOracle gaussianOracle() {
      return new GaussianOracle(image, outside);
    }

    void check(Node operation, Expected expected, Engine engine) {
      expected.check(image.filtered(operation, engine));
    }
  }
}
