package gpufilters.parity;

import static gpufilters.Border.CONSTANT;
import static gpufilters.Border.MIRROR;
import static gpufilters.Border.NEAREST;
import static gpufilters.Border.REFLECT;
import static gpufilters.Border.WRAP;
import static gpufilters.Border.ZERO;
import static gpufilters.parity.Statistic.MAXIMUM;
import static gpufilters.parity.Statistic.MEAN;
import static gpufilters.parity.Statistic.MEDIAN;
import static gpufilters.parity.Statistic.MINIMUM;
import static gpufilters.parity.Statistic.PERCENTILE_20;
import static gpufilters.parity.Statistic.PERCENTILE_99_5;
import static gpufilters.parity.Window.disc;
import static gpufilters.parity.Window.ellipsoid;
import static gpufilters.parity.Window.square;

import gpufilters.Border;
import gpufilters.engine.Engine;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Provide;

/**
 * What the contract is tried on. OpenCL takes about a second to compile a program for each small
 * filter, type and kind of border, so those come from short lists, and only the pixels vary freely.
 */
interface Cases {
  String SEED = "20261225";

  /** A filter's settings, with the type and border that it is tried on. */
  record Setup<T>(T filter, PixelType type, Border border) {}

  record WindowFilter(Statistic statistic, Window window) {}

  record Sigmas(double x, double y, double z) {
    double[] toArray() {
      return new double[] {x, y, z};
    }

    /** Whether every pass sums its taps directly. */
    boolean isNarrow() {
      return Math.max(x, Math.max(y, z)) <= 8.5;
    }
  }

  Engine engine();

  /** Gives each filter a type and a border, in turn. */
  default <T> Arbitrary<Setup<T>> setups(List<T> filters, List<Border> borders) {
    List<Setup<T>> setups = new ArrayList<>();
    for (int i = 0; i < filters.size(); i++) {
      Border border = borders.get((i + i / borders.size()) % borders.size());
      setups.add(new Setup<>(filters.get(i), PixelType.values()[2 - i % 3], border));
    }
    return Arbitraries.of(setups);
  }

  private static Arbitrary<TestImage> pictures(Arbitrary<Region> sizes, Set<Content> contents) {
    // Only floats have special values, so they come up more often.
    Arbitrary<PixelType> types =
        Arbitraries.of(0, 1, 2, 3).map(index -> PixelType.values()[Math.min(index, 2)]);
    return Combinators.combine(types, sizes, Arbitraries.of(contents), seeds()).as(TestImage::new);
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
  default Arbitrary<TestImage> pictures() {
    return pictures(sizes(), EnumSet.allOf(Content.class));
  }

  /** Weighted sums overflow in float where they do not in double. */
  @Provide
  default Arbitrary<TestImage> summablePictures() {
    return pictures(sizes(), EnumSet.complementOf(EnumSet.of(Content.NEAR_OVERFLOW)));
  }

  @Provide
  default Arbitrary<TestImage> finitePictures() {
    return pictures(sizes(), EnumSet.range(Content.NOISE, Content.CANCELLING));
  }

  @Provide
  default Arbitrary<Double> sigma() {
    return Arbitraries.of(2.0, 8.5, 8.6, 13.0, 30.0, 250.0);
  }

  /** Equal sigmas in 2D and 3D, unequal ones, and each axis alone. */
  default List<Sigmas> sigmaList() {
    return List.of(
        new Sigmas(2, 2, 0),
        new Sigmas(0.7, 0.7, 0),
        new Sigmas(2, 2, 2),
        new Sigmas(30, 30, 0),
        new Sigmas(8.5, 8.5, 0),
        new Sigmas(13, 13, 8.6),
        new Sigmas(2, 0, 0),
        new Sigmas(8.6, 2, 0),
        new Sigmas(0, 0, 30),
        new Sigmas(0, 8.5, 8.5),
        new Sigmas(250, 0, 0),
        new Sigmas(0, 250, 0));
  }

  @Provide
  default Arbitrary<Sigmas> sigmas() {
    return Arbitraries.of(sigmaList());
  }

  /** The nearest border is ImageJ's, and is compared with ImageJ itself. */
  @Provide
  default Arbitrary<Setup<Sigmas>> blurs() {
    return setups(sigmaList(), List.of(MIRROR, CONSTANT, WRAP, ZERO, REFLECT));
  }

  @Provide
  default Arbitrary<Setup<Sigmas>> narrowBlurs() {
    return blurs().filter(setup -> setup.filter().isNarrow());
  }

  default List<Window> circleList() {
    return List.of(disc(2.5, 2.5), disc(7, 7), disc(10, 10), disc(19.3, 19.3));
  }

  @Provide
  default Arbitrary<Window> circles() {
    return Arbitraries.of(circleList());
  }

  default List<Window> ellipsoidList() {
    return List.of(
        ellipsoid(2, 1.5, 1), ellipsoid(3.5, 3.5, 3.5), ellipsoid(9, 6, 0), ellipsoid(0, 7, 8));
  }

  @Provide
  default Arbitrary<Window> ellipsoids() {
    return Arbitraries.of(ellipsoidList());
  }

  default List<Window> windowList() {
    return List.of(
        square(1, 1, 0),
        square(0, 0, 25),
        square(6, 6, 0),
        square(3, 2, 2),
        square(70, 0, 0),
        square(1, 40, 0),
        disc(1, 1),
        disc(12, 4.5),
        disc(10, 10),
        ellipsoid(2, 1.5, 1),
        ellipsoid(3.5, 3.5, 3.5));
  }

  /** Each window with the mean, the median, an extreme and a percentile. */
  @Provide
  default Arbitrary<Setup<WindowFilter>> windowFilters() {
    List<WindowFilter> filters = new ArrayList<>();
    for (Window window : windowList()) {
      boolean even = filters.size() % 8 == 0;
      Stream.of(MEAN, MEDIAN, even ? MINIMUM : MAXIMUM, even ? PERCENTILE_20 : PERCENTILE_99_5)
          .forEach(statistic -> filters.add(new WindowFilter(statistic, window)));
    }
    return setups(filters, List.of(Border.values()));
  }

  /** The sizes that ImageJ takes. */
  @Provide
  default Arbitrary<Weights> oddMasks() {
    return Combinators.combine(
            Arbitraries.of(Region.ofSize(3, 3, 1), Region.ofSize(17, 9, 1)),
            Arbitraries.of(Weights.Kind.class),
            seeds())
        .as(Weights::new);
  }

  default List<Region> maskSizeList() {
    return List.of(
        Region.ofSize(4, 2, 1),
        Region.ofSize(1, 7, 1),
        Region.ofSize(140, 1, 1),
        Region.ofSize(5, 6, 5));
  }

  @Provide
  default Arbitrary<Setup<Weights>> masks() {
    List<Weights> masks = new ArrayList<>();
    for (Region size : maskSizeList()) {
      for (Weights.Kind kind : Weights.Kind.values()) {
        masks.add(new Weights(size, kind, masks.size()));
      }
    }
    return setups(masks, List.of(NEAREST, MIRROR, CONSTANT, WRAP, ZERO, REFLECT));
  }
}
