package gpufilters.parity;

import gpufilters.engine.Engine;
import gpufilters.engine.host.HostEngine;
import gpufilters.image.Region;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Provide;

/** The pixel contract on the Java engine. It compiles nothing, so small sizes vary freely. */
class JavaParityTest implements ImageJContract, OracleContract, TilingContract {
  @Override
  public Engine engine() {
    return new HostEngine();
  }

  private static Arbitrary<Double> quarters(int least, int most) {
    return Arbitraries.integers().between(least, most).map(count -> count / 4.0);
  }

  @Override
  @Provide
  public Arbitrary<Double> narrowSigma() {
    return quarters(1, 34);
  }

  @Override
  @Provide
  public Arbitrary<Window> circles() {
    return Arbitraries.oneOf(
        ImageJContract.super.circles(), quarters(0, 24).map(radius -> Window.disc(radius, radius)));
  }

  @Override
  @Provide
  public Arbitrary<Window> ellipsoids() {
    Arbitrary<Double> radii = quarters(0, 12);
    return Arbitraries.oneOf(
        ImageJContract.super.ellipsoids(),
        Combinators.combine(radii, radii, radii).as(Window::ellipsoid));
  }

  @Override
  @Provide
  public Arbitrary<Window> boxesAndEllipses() {
    Arbitrary<Integer> radii = Arbitraries.integers().between(0, 4);
    return Arbitraries.oneOf(
        ImageJContract.super.boxesAndEllipses(),
        Combinators.combine(radii, radii, radii).as(Window::square),
        Combinators.combine(quarters(0, 24), quarters(0, 24)).as(Window::disc));
  }

  @Override
  @Provide
  public Arbitrary<Region> otherMaskSizes() {
    Arbitrary<Integer> sides = Arbitraries.integers().between(1, 6);
    return Arbitraries.oneOf(
        ImageJContract.super.otherMaskSizes(),
        Combinators.combine(sides, sides, sides).as(Region::ofSize));
  }
}
