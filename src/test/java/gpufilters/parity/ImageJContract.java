package gpufilters.parity;

import static gpufilters.image.PixelType.FLOAT32;
import static gpufilters.image.PixelType.UINT16;
import static gpufilters.image.PixelType.UINT8;

import gpufilters.Border;
import gpufilters.Shape;
import gpufilters.graph.Correlation;
import gpufilters.graph.Mask;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** An engine gives ImageJ's own pixels. The oracle is held to them too, where both apply. */
interface ImageJContract extends Cases {
  List<Statistic> IMAGEJ_STATISTICS =
      List.of(Statistic.MEAN, Statistic.MEDIAN, Statistic.MINIMUM, Statistic.MAXIMUM);

  @Property(seed = SEED, tries = 300)
  default void gaussianIsImageJs(
      @ForAll("pictures") TestImage picture, @ForAll("sigmas") Sigmas sigmas) {
    checkGaussian(picture.volume(), sigmas.toArray());
  }

  @Example
  default void gaussianIsImageJsOnLargePlanesUpToTheLargestSigma() {
    TestImage picture = new TestImage(FLOAT32, Region.ofSize(2311, 263, 1), Content.NOISE, 1);
    for (double sigma : new double[] {2, 8.6, 21, 100, 1000}) {
      checkGaussian(picture.volume(), new double[] {sigma, sigma, 0});
    }
  }

  /** Its halo keeps this volume in one tile, whose planes an engine may take in several batches. */
  @Example
  default void gaussianIsImageJsOnALargeVolume() {
    Volume image = Content.NOISE.volume(UINT16, Region.ofSize(131, 127, 71), 1);
    checkGaussian(image, new double[] {30, 30, 30});
  }

  /** Which tails a pixel gets depends on how the line's length compares with the taps. */
  @Example
  default void gaussianIsImageJsOnEveryShortLine() {
    for (int length = 1; length <= 24; length++) {
      TestImage picture =
          new TestImage(FLOAT32, Region.ofSize(length, length, length), Content.NOISE, 2);
      checkGaussian(picture.volume(), new double[] {2, 2, 2});
      // The outermost tail is next to nothing, and shows only if the pixel it weighs is infinite.
      int last = length - 1;
      Volume.Field corner =
          (x, y, z) -> x == last && y == last && z == last ? Double.POSITIVE_INFINITY : 1;
      for (double sigma : new double[] {1.9, 2, 2.1}) {
        checkGaussian(
            Volume.of(FLOAT32, picture.bounds(), corner), new double[] {sigma, sigma, sigma});
      }
    }
  }

  private void checkGaussian(Volume image, double[] sigmas) {
    Outside nearest = new Outside(image.bounds(), Border.NEAREST, 0);
    Node gaussian = Graphs.gaussian(image.type(), nearest, sigmas, false);
    Expected.exactly(ImageJReference.gaussian(image, sigmas))
        .check(image.filtered(gaussian, engine()));
  }

  @Property(seed = SEED, tries = 30)
  default void colourGaussianTruncatesInZAsImageJDoes(
      @ForAll Content content, @ForAll("sigma") double sigmaZ) {
    TestImage picture = new TestImage(UINT8, Region.ofSize(13, 7, 23), content, 3);
    double[] sigmas = {2, 2, sigmaZ};
    Node gaussian = Graphs.gaussian(UINT8, picture.outside(Border.NEAREST), sigmas, true);
    Expected.exactly(ImageJReference.colourGaussian(picture.volume(), sigmas))
        .check(picture.volume().filtered(gaussian, engine()));
  }

  @Property(seed = SEED, tries = 100)
  default void unsharpMaskIsImageJs(
      @ForAll("pictures") TestImage picture, @ForAll("sigma") double sigma) {
    float weight = (picture.seed() % 89 + 10) / 100f;
    Volume image = picture.volume();
    Node unsharp =
        Graphs.unsharp(
            Graphs.input(picture.type(), picture.outside(Border.NEAREST)),
            picture.outside(Border.NEAREST),
            sigma,
            weight);
    Expected.exactly(ImageJReference.unsharp(image, sigma, weight))
        .check(image.filtered(unsharp, engine()));
  }

  @Property(seed = SEED, tries = 70)
  default void discFiltersAreImageJs(
      @ForAll("pictures") TestImage picture, @ForAll("circles") Window window) {
    IMAGEJ_STATISTICS.forEach(statistic -> checkWindow(picture, statistic, window));
  }

  @Property(seed = SEED, tries = 70)
  default void ellipsoidFiltersAreImageJs(
      @ForAll("pictures") TestImage picture, @ForAll("ellipsoids") Window window) {
    IMAGEJ_STATISTICS.forEach(statistic -> checkWindow(picture, statistic, window));
  }

  @Example
  default void discsFarWiderThanTheImageAreImageJs() {
    for (PixelType type : PixelType.values()) {
      TestImage picture = new TestImage(type, Region.ofSize(11, 6, 1), Content.NOISE, 4);
      IMAGEJ_STATISTICS.forEach(
          statistic -> checkWindow(picture, statistic, Window.disc(110, 110)));
    }
  }

  /** From radius 9 on, ImageJ's 16-bit mean is not the exact mean rounded. */
  @Example
  default void sixteenBitMeanRoundsThroughFloatAndItsSumPasses32Bits() {
    Region size = Region.ofSize(200, 150, 1);
    checkImageJsExactly(new TestImage(UINT16, size, Content.NOISE, 5), Window.disc(19.3, 19.3));
    checkImageJsExactly(new TestImage(UINT16, size, Content.SATURATED, 5), Window.disc(160, 160));
  }

  private void checkImageJsExactly(TestImage picture, Window window) {
    Volume image = picture.volume();
    Node mean = Statistic.MEAN.operation(UINT16, picture.outside(Border.NEAREST), window);
    Expected.exactly(ImageJReference.of(image, Statistic.MEAN, window))
        .check(image.filtered(mean, engine()));
  }

  private void checkWindow(TestImage picture, Statistic statistic, Window window) {
    Volume image = picture.volume();
    boolean disc = window.shape() == Shape.DISC;
    Outside outside = picture.outside(disc ? Border.NEAREST : Border.IGNORE);
    Volume imageJs = ImageJReference.of(image, statistic, window);
    Volume ours = image.filtered(statistic.operation(picture.type(), outside, window), engine());
    if (statistic != Statistic.MEAN || picture.type().isInteger()) {
      Expected.exactly(imageJs).check(ours);
      return;
    }
    Expected mean = new Oracle(image, outside).of(statistic, window);
    mean.check(ours);
    // ImageJ's running sum in 2D goes wrong after a huge or infinite value.
    if (!disc || picture.content().compareTo(Content.HUGE_BESIDE_ONES) < 0) {
      mean.check(imageJs);
    }
  }

  @Property(seed = SEED, tries = 200)
  default void convolveIsImageJs(
      @ForAll("summablePictures") TestImage picture,
      @ForAll("oddMasks") Weights weights,
      @ForAll boolean normalize) {
    checkConvolve(picture.volume(), weights.mask(), normalize);
  }

  /**
   * Where 256 divides the mask's sum, a quotient can lie exactly between two floats just below a
   * half, and ImageJ's rounded reciprocal decides the level. The image is cells of the mask's size
   * and of one level each, whose first pixel lifts the sum to that tie or next to it.
   */
  @Example
  default void convolveIsImageJsWhereTheMaskSumsToAMultipleOf256() {
    int width = 17;
    int height = 9;
    for (int sum : new int[] {768, -768, 3 * 512, 49 * 512, -49 * 512}) {
      float[] weights = new float[width * height];
      for (int i = 0; i < Math.abs(sum); i++) {
        weights[i == 0 ? 0 : 1 + i % (weights.length - 1)] += Integer.signum(sum);
      }
      int tie = Math.abs(sum) / 2 - Math.abs(sum) / 512;
      Volume.Field cells =
          (x, y, z) -> {
            int level = 41_000 + 1009 * (x / width) + 101 * (y / height);
            return level + (x % width == 0 && y % height == 0 ? tie + y / height % 3 - 1 : 0);
          };
      Volume image = Volume.of(UINT16, Region.ofSize(12 * width, 9 * height, 1), cells);
      checkConvolve(image, new Mask(width, height, 1, weights), true);
    }
  }

  @Example
  default void convolveIsImageJsWithAMaskOf63By63() {
    for (PixelType type : List.of(UINT16, FLOAT32)) {
      Volume image = Content.RAMP.volume(type, Region.ofSize(70, 41, 1), 7);
      for (Weights.Kind kind : Weights.Kind.values()) {
        checkConvolve(image, new Weights(Region.ofSize(63, 63, 1), kind, 8).mask(), true);
      }
    }
  }

  /** The oracle allows one value for whole masks on whole pixels, so there both are identical. */
  private void checkConvolve(Volume image, Mask mask, boolean normalize) {
    Outside nearest = new Outside(image.bounds(), Border.NEAREST, 0);
    Expected expected = new Oracle(image, nearest).correlation(mask, normalize);
    expected.check(ImageJReference.convolve(image, mask, normalize));
    expected.check(
        image.filtered(
            new Correlation(Graphs.input(image.type(), nearest), nearest, mask, normalize),
            engine()));
  }
}
