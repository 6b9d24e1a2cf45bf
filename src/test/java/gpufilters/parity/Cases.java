package gpufilters.parity;

import static gpufilters.parity.Window.disc;
import static gpufilters.parity.Window.ellipsoid;
import static gpufilters.parity.Window.square;

import gpufilters.Border;
import gpufilters.engine.Engine;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.EnumSet;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Provide;

/**
 * What the contract is tried on. OpenCL compiles a program for each small window, mask size and
 * number of taps, so those come from short lists.
 */
interface Cases {
  String SEED = "20261225";

  Engine engine();

  private static Arbitrary<Picture> pictures(Arbitrary<Region> sizes, Set<Content> contents) {
    // Only floats have special values, so they come up more often.
    Arbitrary<PixelType> types =
        Arbitraries.of(0, 1, 2, 3).map(index -> PixelType.values()[Math.min(index, 2)]);
    return Combinators.combine(types, sizes, Arbitraries.of(contents), seeds()).as(Picture::new);
  }

  private static Arbitrary<Long> seeds() {
    return Arbitraries.longs().between(0, 9999).withoutEdgeCases();
  }

  /** Small planes and volumes, and strips long enough to cross work-groups and patches. */
  private static Arbitrary<Region> sizes() {
    Arbitrary<Integer> sides = Arbitraries.of(1, 2, 3, 7, 16, 31, 53, 71);
    Arbitrary<Integer> shortSides = Arbitraries.of(1, 2, 5, 13, 19);
    return Arbitraries.oneOf(
        Combinators.combine(sides, sides).as((width, height) -> Region.ofSize(width, height, 1)),
        Combinators.combine(shortSides, shortSides, shortSides).as(Region::ofSize),
        Arbitraries.of(
            Region.ofSize(1, 1, 1),
            Region.ofSize(1, 211, 1),
            Region.ofSize(211, 1, 1),
            Region.ofSize(1061, 3, 2),
            Region.ofSize(5, 277, 2),
            Region.ofSize(7, 3, 139),
            Region.ofSize(73, 11, 9),
            Region.ofSize(67, 2, 59),
            Region.ofSize(131, 67, 1)));
  }

  @Provide
  default Arbitrary<Picture> pictures() {
    return pictures(sizes(), EnumSet.allOf(Content.class));
  }

  /** Weighted sums overflow in float where they do not in double. */
  @Provide
  default Arbitrary<Picture> summablePictures() {
    return pictures(sizes(), EnumSet.complementOf(EnumSet.of(Content.NEAR_OVERFLOW)));
  }

  @Provide
  default Arbitrary<Picture> finitePictures() {
    return pictures(sizes(), EnumSet.range(Content.NOISE, Content.HUGE_BESIDE_ONES));
  }

  /** All but ignore, which is for windows only. */
  @Provide
  default Arbitrary<Border> fillingBorders() {
    return Arbitraries.of(EnumSet.complementOf(EnumSet.of(Border.IGNORE)));
  }

  /** Up to the widest that is summed directly. */
  @Provide
  default Arbitrary<Double> narrowSigma() {
    return Arbitraries.of(0.7, 2.0, 8.5);
  }

  @Provide
  default Arbitrary<Double> sigma() {
    return Arbitraries.oneOf(narrowSigma(), Arbitraries.of(8.6, 13.0, 30.0, 250.0));
  }

  @Provide
  default Arbitrary<double[]> narrowSigmas() {
    return triples(narrowSigma());
  }

  @Provide
  default Arbitrary<double[]> sigmas() {
    return triples(sigma());
  }

  /** Equal sigmas in 2D and 3D, unequal ones, and each axis alone. */
  private static Arbitrary<double[]> triples(Arbitrary<Double> sigma) {
    return Combinators.combine(sigma, sigma, Arbitraries.of(0, 1, 2, 3, 4, 5, 6))
        .as(
            (one, other, form) ->
                switch (form) {
                  case 0, 1 -> new double[] {one, one, 0};
                  case 2 -> new double[] {one, one, other};
                  case 3 -> new double[] {one, other, 0};
                  case 4 -> new double[] {one, 0, 0};
                  case 5 -> new double[] {0, one, 0};
                  default -> new double[] {0, 0, one};
                });
  }

  @Provide
  default Arbitrary<Window> circles() {
    return Arbitraries.of(1.0, 2.5, 7.0, 10.0, 19.3).map(radius -> disc(radius, radius));
  }

  @Provide
  default Arbitrary<Window> ellipsoids() {
    return Arbitraries.of(
        ellipsoid(2, 1.5, 1), ellipsoid(3.5, 3.5, 3.5), ellipsoid(9, 6, 0), ellipsoid(0, 7, 8));
  }

  /** The windows that ImageJ lacks. */
  @Provide
  default Arbitrary<Window> boxesAndEllipses() {
    return Arbitraries.of(
        square(1, 1, 0),
        square(0, 0, 25),
        square(6, 6, 0),
        square(70, 0, 0),
        square(3, 2, 2),
        square(1, 40, 0),
        disc(12, 4.5));
  }

  @Provide
  default Arbitrary<Window> windows() {
    return Arbitraries.oneOf(circles(), ellipsoids(), boxesAndEllipses());
  }

  /** The sizes that ImageJ takes. */
  @Provide
  default Arbitrary<Region> oddMaskSizes() {
    return Arbitraries.of(Region.ofSize(3, 3, 1), Region.ofSize(1, 7, 1), Region.ofSize(17, 9, 1));
  }

  @Provide
  default Arbitrary<Region> otherMaskSizes() {
    return Arbitraries.of(Region.ofSize(4, 2, 1), Region.ofSize(140, 1, 1), Region.ofSize(5, 6, 5));
  }

  @Provide
  default Arbitrary<Weights> oddMasks() {
    return masks(oddMaskSizes());
  }

  @Provide
  default Arbitrary<Weights> masks() {
    return masks(Arbitraries.oneOf(oddMaskSizes(), otherMaskSizes()));
  }

  private static Arbitrary<Weights> masks(Arbitrary<Region> sizes) {
    return Combinators.combine(sizes, Arbitraries.of(Weights.Kind.class), seeds()).as(Weights::new);
  }
}
