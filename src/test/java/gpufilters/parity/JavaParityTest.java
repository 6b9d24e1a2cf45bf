package gpufilters.parity;

import gpufilters.Border;
import gpufilters.engine.Engine;
import gpufilters.engine.host.HostEngine;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** The pixel contract on the Java engine. It compiles nothing, so it gets many more filters. */
class JavaParityTest
    implements ArithmeticContract,
        DerivativeContract,
        ImageJContract,
        OracleContract,
        RoundingContract {
  @Override
  public Engine engine() {
    return new HostEngine();
  }

  @Override
  public <T> Arbitrary<Setup<T>> setups(List<T> filters, List<Border> borders) {
    return Combinators.combine(
            Arbitraries.of(filters), Arbitraries.of(PixelType.class), Arbitraries.of(borders))
        .as(Setup::new);
  }

  private static <T> List<T> extended(List<T> list, int more, Function<Random, T> draw) {
    Random random = new Random(Long.parseLong(SEED));
    return Stream.concat(list.stream(), Stream.generate(() -> draw.apply(random)).limit(more))
        .toList();
  }

  private static double quarters(Random random, int most) {
    return random.nextInt(4 * most + 1) / 4.0;
  }

  private static Window circle(Random random) {
    double radius = quarters(random, 6);
    return Window.disc(radius, radius);
  }

  private static Window ellipsoid(Random random) {
    return Window.ellipsoid(quarters(random, 3), quarters(random, 3), quarters(random, 3));
  }

  private static Window smallWindow(Random random) {
    return switch (random.nextInt(3)) {
      case 0 -> Window.square(random.nextInt(4), random.nextInt(4), random.nextInt(3));
      case 1 -> Window.disc(quarters(random, 6), quarters(random, 6));
      default -> ellipsoid(random);
    };
  }

  @Override
  public List<Sigmas> sigmaList() {
    return extended(
        ImageJContract.super.sigmaList(),
        24,
        random -> new Sigmas(quarters(random, 12), quarters(random, 12), quarters(random, 2)));
  }

  @Override
  public List<Window> circleList() {
    return extended(ImageJContract.super.circleList(), 12, JavaParityTest::circle);
  }

  @Override
  public List<Window> ellipsoidList() {
    return extended(ImageJContract.super.ellipsoidList(), 12, JavaParityTest::ellipsoid);
  }

  @Override
  public List<Window> windowList() {
    return extended(ImageJContract.super.windowList(), 30, JavaParityTest::smallWindow);
  }

  @Override
  public List<Region> maskSizeList() {
    return extended(
        ImageJContract.super.maskSizeList(),
        12,
        random -> Region.ofSize(random.nextInt(1, 7), random.nextInt(1, 7), random.nextInt(1, 4)));
  }
}
