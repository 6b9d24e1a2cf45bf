package gpufilters.parity;

import gpufilters.Border;
import gpufilters.filter.Correlation;
import gpufilters.filter.Operation;
import gpufilters.filter.Operations;
import gpufilters.filter.Outside;
import gpufilters.image.PixelType;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** An engine meets the oracle on the borders, windows, masks and filters that ImageJ lacks. */
interface OracleContract extends Cases {
  @Property(seed = SEED, tries = 600)
  default void windowFiltersMeetTheOracle(
      @ForAll("pictures") Picture picture,
      @ForAll Statistic statistic,
      @ForAll("windows") Window window,
      @ForAll Border border) {
    Volume image = picture.volume();
    Outside outside = picture.outside(border);
    new Oracle(image, outside)
        .of(statistic, window)
        .check(image.filtered(statistic.operation(picture.type(), outside, window), engine()));
  }

  @Property(seed = SEED, tries = 200)
  default void masksMeetTheOracle(
      @ForAll("summablePictures") Picture picture,
      @ForAll("masks") Weights weights,
      @ForAll boolean normalize,
      @ForAll("fillingBorders") Border border) {
    Volume image = picture.volume();
    Outside outside = picture.outside(border);
    Operation correlation = new Correlation(picture.type(), outside, weights.mask(), normalize);
    new Oracle(image, outside)
        .correlation(weights.mask(), normalize)
        .check(image.filtered(correlation, engine()));
  }

  @Property(seed = SEED, tries = 200)
  default void gaussianMeetsTheOracle(
      @ForAll("finitePictures") Picture picture,
      @ForAll("sigmas") double[] sigmas,
      @ForAll("fillingBorders") Border border) {
    // Under the nearest border ImageJ itself is the reference, and cuts a wide Gaussian short.
    checkGaussian(picture, sigmas, border == Border.NEAREST ? Border.MIRROR : border);
  }

  /** Only a direct sum says how far a NaN spreads. */
  @Property(seed = SEED, tries = 80)
  default void gaussianSpreadsNanAndInfinityOverItsTaps(
      @ForAll("summablePictures") Picture picture,
      @ForAll("narrowSigmas") double[] sigmas,
      @ForAll("fillingBorders") Border border) {
    checkGaussian(picture, sigmas, border == Border.NEAREST ? Border.WRAP : border);
  }

  private void checkGaussian(Picture picture, double[] sigmas, Border border) {
    Volume image = picture.volume();
    Outside outside = picture.outside(border);
    new GaussianOracle(image, outside)
        .blur(sigmas)
        .check(
            image.filtered(Operations.gaussian(picture.type(), outside, sigmas, false), engine()));
  }

  @Property(seed = SEED, tries = 60)
  default void differenceOfGaussiansMeetsTheOracle(
      @ForAll("finitePictures") Picture picture,
      @ForAll("narrowSigmas") double[] first,
      @ForAll("narrowSigmas") double[] second,
      @ForAll("fillingBorders") Border border) {
    Volume image = picture.volume();
    Outside outside = picture.outside(border);
    Operation difference = Operations.differenceOfGaussians(picture.type(), outside, first, second);
    new GaussianOracle(image, outside)
        .difference(first, second)
        .check(image.filtered(difference, engine()));
  }

  @Property(seed = SEED, tries = 40)
  default void unsharpMaskMeetsTheOracle(
      @ForAll("finitePictures") Picture picture,
      @ForAll("narrowSigma") double sigma,
      @ForAll("fillingBorders") Border border) {
    Volume image = picture.volume();
    Outside outside = picture.outside(border);
    Operation unsharp = Operations.unsharp(picture.type(), outside, sigma, sigma, 0.6f);
    new GaussianOracle(image, outside)
        .unsharp(sigma, 0.6f)
        .check(image.filtered(unsharp, engine()));
  }

  @Property(seed = SEED, tries = 60)
  default void subtractingAMedianMeetsTheOracle(
      @ForAll("pictures") Picture picture,
      @ForAll("windows") Window window,
      @ForAll Border border) {
    Volume image = picture.volume();
    Outside outside = picture.outside(border);
    Operation median = Statistic.MEDIAN.operation(picture.type(), outside, window);
    Oracle oracle = new Oracle(image, outside);
    oracle
        .subtracted(oracle.of(Statistic.MEDIAN, window))
        .check(image.filtered(Operations.subtractFromInput(median, outside), engine()));
  }

  @Property(seed = SEED, tries = 30)
  default void floatOutputConvertsBeforeFiltering(
      @ForAll("pictures") Picture picture, @ForAll("windows") Window window) {
    Volume image = picture.volume();
    Outside outside = picture.outside(Border.NEAREST);
    Operation mean = Statistic.MEAN.operation(PixelType.FLOAT32, outside, window);
    new Oracle(image.asFloat(), outside)
        .of(Statistic.MEAN, window)
        .check(image.filtered(Operations.then(Operations.toFloat(picture.type()), mean), engine()));
  }
}
