package gpufilters.parity;

import static gpufilters.Border.CONSTANT;
import static gpufilters.Border.MIRROR;
import static gpufilters.Border.NEAREST;
import static gpufilters.Border.REFLECT;
import static gpufilters.Border.WRAP;
import static gpufilters.Border.ZERO;
import static gpufilters.image.PixelType.FLOAT32;
import static gpufilters.image.PixelType.UINT16;
import static gpufilters.image.PixelType.UINT8;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Border;
import gpufilters.engine.Engine;
import gpufilters.graph.Correlation;
import gpufilters.graph.Mask;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Masks that run as a transform or as passes keep the contract, and tiles change no bit. */
interface LargeMaskContract {
  String SEED = Cases.SEED;
  Region FLAT_MASK = Region.ofSize(55, 51, 1);
  Region DEEP_MASK = Region.ofSize(14, 13, 13);

  /** A mask, and what it is tried on. Few kinds of border keep the programs few. */
  record MaskCase(LargeMask kind, Region size, PixelType type, Border border) {}

  Engine engine();

  @Provide
  default Arbitrary<Content> contents() {
    return Arbitraries.of(Content.class).filter(content -> content != Content.NEAR_OVERFLOW);
  }

  @Provide
  default Arbitrary<MaskCase> floatCases() {
    return Arbitraries.of(
        new MaskCase(LargeMask.POSITIVE, FLAT_MASK, FLOAT32, NEAREST),
        new MaskCase(LargeMask.POSITIVE, DEEP_MASK, FLOAT32, WRAP),
        new MaskCase(LargeMask.ZERO_SUM, FLAT_MASK, FLOAT32, CONSTANT),
        new MaskCase(LargeMask.DISC, FLAT_MASK, FLOAT32, ZERO),
        new MaskCase(LargeMask.MEASURED, FLAT_MASK, FLOAT32, NEAREST),
        new MaskCase(LargeMask.STEEP, Region.ofSize(75, 71, 1), FLOAT32, MIRROR),
        new MaskCase(LargeMask.GAUSSIAN, Region.ofSize(17, 12, 1), FLOAT32, CONSTANT),
        new MaskCase(LargeMask.GAUSSIAN, Region.ofSize(5, 7, 6), FLOAT32, WRAP),
        new MaskCase(LargeMask.WHOLE_PRODUCTS, Region.ofSize(401, 9, 1), FLOAT32, NEAREST));
  }

  @Provide
  default Arbitrary<MaskCase> levelCases() {
    return Arbitraries.of(
        new MaskCase(LargeMask.POSITIVE, DEEP_MASK, UINT16, NEAREST),
        new MaskCase(LargeMask.STEEP, FLAT_MASK, UINT16, CONSTANT),
        new MaskCase(LargeMask.ZERO_SUM, FLAT_MASK, UINT16, NEAREST),
        new MaskCase(LargeMask.DISC, FLAT_MASK, UINT8, REFLECT),
        new MaskCase(LargeMask.MEASURED, FLAT_MASK, UINT16, NEAREST),
        new MaskCase(LargeMask.MEASURED, DEEP_MASK, UINT16, CONSTANT),
        new MaskCase(LargeMask.GAUSSIAN, Region.ofSize(17, 12, 1), UINT16, NEAREST),
        new MaskCase(LargeMask.WHOLE_PRODUCTS, Region.ofSize(11, 15, 1), UINT16, CONSTANT),
        new MaskCase(LargeMask.WHOLE_PRODUCTS, Region.ofSize(5, 7, 6), UINT8, WRAP),
        new MaskCase(LargeMask.WHOLE_PRODUCTS, Region.ofSize(401, 9, 1), UINT8, REFLECT));
  }

  /** Beyond the mask on each axis, so that some windows miss what others hold. */
  private static Region imageFor(MaskCase setup) {
    Region size = setup.size();
    return Region.ofSize(size.width() + 38, size.height() + 5, size.depth() == 1 ? 1 : 9);
  }

  @Property(seed = SEED, tries = 24)
  default void aHotPixelSpoilsNoDarkArea(
      @ForAll("floatCases") MaskCase setup, @ForAll @IntRange(max = 999) int seed) {
    Random random = new Random(seed);
    double dark = Math.pow(10, random.nextInt(-8, 8));
    double hot = dark * (seed % 3 == 0 ? 1e20 : 1e6);
    int at = random.nextInt(8);
    checkLargeMask(
        setup,
        Volume.of(
            FLOAT32,
            imageFor(setup),
            (x, y, z) -> x == at && y == at && z == 0 ? hot : dark * random.nextDouble()),
        seed);
  }

  /** The oracle allows no error where a window holds only zeros. */
  @Property(seed = SEED, tries = 24)
  default void areasOfZerosStayZero(
      @ForAll("floatCases") MaskCase setup, @ForAll @IntRange(max = 999) int seed) {
    Random random = new Random(seed);
    checkLargeMask(
        setup,
        Volume.of(
            FLOAT32,
            imageFor(setup),
            (x, y, z) -> x < 9 && random.nextInt(seed % 40 + 1) == 0 ? random.nextGaussian() : 0),
        seed);
  }

  @Property(seed = SEED, tries = 24)
  default void whatIsNotFiniteStaysInItsWindows(
      @ForAll("floatCases") MaskCase setup, @ForAll @IntRange(max = 999) int seed) {
    Random random = new Random(seed);
    Volume image = Content.RAMP.volume(FLOAT32, imageFor(setup), seed);
    float[] specials = {Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NaN};
    for (int i = 0; i <= seed % 4; i++) {
      int row = random.nextInt(image.bounds().height());
      image.values()[row * image.bounds().width() + random.nextInt(20)] =
          specials[random.nextInt(specials.length)];
    }
    checkLargeMask(setup, image, seed);
  }

  @Property(seed = SEED, tries = 30)
  default void largeMasksMeetTheOracleOnFloats(
      @ForAll("floatCases") MaskCase setup,
      @ForAll("contents") Content content,
      @ForAll @IntRange(max = 999) int seed) {
    Region small = Region.ofSize(1 + seed % 23, 1 + seed % 11, 1 + seed % 3);
    Region bounds = seed % 2 == 0 ? imageFor(setup) : small;
    checkLargeMask(setup, content.volume(FLOAT32, bounds, seed), seed);
  }

  @Property(seed = SEED, tries = 50)
  default void largeMasksMeetTheOracleOnLevels(
      @ForAll("levelCases") MaskCase setup,
      @ForAll("contents") Content content,
      @ForAll @IntRange(max = 999) int seed) {
    checkLargeMask(setup, content.volume(setup.type(), imageFor(setup), seed), seed);
  }

  /** Among so many bright pixels, ImageJ's rounded products move some to the next level. */
  @Example
  default void aMeasuredMaskOnBrightPixelsGivesImageJsLevels() {
    Volume image = Content.TWO_LEVELS.volume(UINT16, Region.ofSize(310, 290, 1), 3);
    Mask mask = LargeMask.MEASURED.of(Region.ofSize(19, 19, 1), 1);
    Outside nearest = new Outside(image.bounds(), NEAREST, 0);
    Expected.exactly(ImageJReference.convolve(image, mask, true))
        .check(image.filtered(new Correlation(image.input(), nearest, mask, true), engine()));
  }

  /** The longest lines and largest blocks. A lone pixel shows the mask, and no oracle is needed. */
  @Example
  default void aPointBecomesALargeMask() {
    for (Region size : List.of(Region.ofSize(401, 333, 1), Region.ofSize(41, 37, 31))) {
      Mask mask = LargeMask.POSITIVE.of(size, 2);
      Mask flipped = mask.flipped();
      Region bounds = Region.ofSize(size.width() + 90, size.height() + 70, size.depth());
      Volume point = new Volume(FLOAT32, bounds);
      Arrays.fill(point.values(), 0);
      int z = mask.centre(Axis.Z);
      point
              .values()[
              (z * bounds.height() + mask.centre(Axis.Y)) * bounds.width() + mask.centre(Axis.X)] =
          4;
      Node node = new Correlation(point.input(), new Outside(bounds, ZERO, 0), mask, false);
      Volume.Field shown =
          (x, y, k) -> x < size.width() && y < size.height() ? 4 * flipped.weight(x, y, k) : 0;
      Expected.exactly(Volume.of(FLOAT32, bounds, shown)).check(point.filtered(node, engine()));
    }
  }

  /** Weights and pixels from all over the range of floats, whose products stay within it. */
  @Property(seed = SEED, tries = 6)
  default void everyExponentCounts(@ForAll @IntRange(max = 999) int seed) {
    Random random = new Random(seed);
    int shift = random.nextInt(-45, 45);
    Volume image =
        Volume.of(
            FLOAT32,
            Region.ofSize(150, 3, 1),
            (x, y, z) -> Math.scalb(random.nextGaussian(), x - 75 + shift));
    float[] weights = LargeMask.POSITIVE.of(FLAT_MASK, seed).weights();
    for (int i = 0; i < weights.length; i++) {
      weights[i] = Math.scalb(weights[i], -shift);
    }
    Mask mask = new Mask(FLAT_MASK.width(), FLAT_MASK.height(), 1, weights);
    Outside nearest = new Outside(image.bounds(), NEAREST, 0);
    new Oracle(image, nearest)
        .correlation(mask, false)
        .check(image.filtered(new Correlation(image.input(), nearest, mask, false), engine()));
  }

  /** One weight a hundred-thousandth off is all that the window of a lone point holds. */
  @Example
  default void aMaskThatIsNearlyOfRankOneKeepsItsWeights() {
    float[] weights = LargeMask.GAUSSIAN.of(Region.ofSize(17, 12, 1), 1).weights();
    weights[20] *= 1.00001f;
    Mask mask = new Mask(17, 12, 1, weights);
    Volume point =
        Volume.of(FLOAT32, Region.ofSize(40, 30, 1), (x, y, z) -> x == 20 && y == 15 ? 1 : 0);
    Outside nearest = new Outside(point.bounds(), NEAREST, 0);
    new Oracle(point, nearest)
        .correlation(mask, false)
        .check(point.filtered(new Correlation(point.input(), nearest, mask, false), engine()));
  }

  private void checkLargeMask(MaskCase setup, Volume image, long seed) {
    Outside outside =
        new Outside(image.bounds(), setup.border(), setup.type().isInteger() ? 201 : -37.25f);
    Mask mask = setup.kind().of(setup.size(), seed);
    boolean normalize = seed % 5 != 0;
    Node node = new Correlation(image.input(), outside, mask, normalize);
    Volume whole = image.filtered(node, engine());
    new Oracle(image, outside).correlation(mask, normalize).check(whole);
    SmallTiles tiles = new SmallTiles(engine(), node, image.bounds(), 2 + (int) (seed % 4));
    assertThat(Arrays.mismatch(whole.values(), image.filtered(node, tiles).values()))
        .as("the first pixel that tiles change")
        .isEqualTo(-1);
  }
}
