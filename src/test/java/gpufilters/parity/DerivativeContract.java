package gpufilters.parity;

import static gpufilters.image.PixelType.FLOAT32;

import gpufilters.Border;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The Laplacian, the gradient and the Hessian are within 1e-3 of their largest magnitude. */
interface DerivativeContract extends CommandContract {
  List<String> COMMANDS = List.of("log", "gradient", "hessian", "hessian eigenvalue=smallest");

  @Provide
  default Arbitrary<Setup<Sigmas>> derivatives() {
    return setups(
        List.of(
            new Sigmas(1, 1, 0),
            new Sigmas(2, 2, 2),
            new Sigmas(1.3, 3, 1),
            new Sigmas(6, 6, 0),
            new Sigmas(2, 0, 0),
            new Sigmas(0, 1.5, 4)),
        List.of(Border.NEAREST, Border.MIRROR, Border.CONSTANT, Border.WRAP, Border.REFLECT));
  }

  @Provide
  default Arbitrary<Region> volumes() {
    return Arbitraries.of(
        Region.ofSize(31, 23, 9), Region.ofSize(71, 17, 2), Region.ofSize(9, 12, 37));
  }

  @Property(seed = SEED, tries = 24)
  default void derivativesAreThoseOfTheTrueGaussian(
      @ForAll("derivatives") Setup<Sigmas> setup,
      @ForAll("volumes") Region size,
      @ForAll boolean ramp) {
    TestImage picture = new TestImage(setup.type(), size, ramp ? Content.RAMP : Content.NOISE, 1);
    checkAll(picture.volume(), picture, setup.border(), setup.filter());
  }

  /** The floats around 60,000 are 0.004 apart, which is more than these derivatives. */
  @Example
  default void aBrightBackgroundCostsFaintNoiseNoDigits() {
    Random random = new Random(4);
    TestImage picture =
        new TestImage(PixelType.UINT16, Region.ofSize(40, 36, 30), Content.NOISE, 0);
    Volume image =
        Volume.of(picture.type(), picture.bounds(), (x, y, z) -> 60_000 + random.nextInt(3));
    checkAll(image, picture, Border.MIRROR, new Sigmas(4, 4, 4));
  }

  /** Across a tube, two eigenvalues meet. */
  @Example
  default void eigenvaluesThatMeetAreFound() {
    TestImage picture = new TestImage(FLOAT32, Region.ofSize(25, 25, 25), Content.NOISE, 0);
    Volume tube =
        Volume.of(
            FLOAT32,
            picture.bounds(),
            (x, y, z) ->
                900
                    * Math.exp(
                        -(Math.pow(x - y, 2) + Math.pow(y - z, 2) + Math.pow(z - x, 2)) / 50));
    checkAll(tube, picture, Border.NEAREST, new Sigmas(1, 1, 1));
  }

  private void checkAll(Volume image, TestImage picture, Border border, Sigmas sigmas) {
    DerivativeOracle oracle =
        new DerivativeOracle(image, picture.outside(border), sigmas.toArray());
    String keys =
        " sigma="
            + sigmas.x()
            + " sigma_y="
            + sigmas.y()
            + " sigma_z="
            + sigmas.z()
            + Graphs.keys(picture.outside(border));
    int axes = (int) oracle.axes().count();
    checkClose(image, "log" + keys, oracle.laplacian());
    checkClose(image, "gradient" + keys, oracle.gradient());
    checkClose(image, "hessian" + keys, oracle.eigenvalue(0));
    checkClose(image, "hessian eigenvalue=smallest" + keys, oracle.eigenvalue(axes - 1));
    if (axes == 3) {
      checkClose(image, "hessian eigenvalue=middle" + keys, oracle.eigenvalue(1));
    }
  }

  private void checkClose(Volume image, String command, Volume.Field truth) {
    Volume expected = Volume.of(FLOAT32, image.bounds(), truth);
    float[] values = expected.values();
    double largest =
        IntStream.range(0, values.length).mapToDouble(i -> Math.abs(values[i])).max().orElseThrow();
    checkBothWays(
        image,
        command,
        Expected.within(FLOAT32, image.bounds(), expected::get, (x, y, z) -> 1e-3 * largest));
  }

  @Example
  default void aFlatImageGivesZeroAtAnySigma() {
    Volume flat = Volume.of(FLOAT32, Region.ofSize(9, 8, 7), (x, y, z) -> 54_321.5);
    Expected zero = Expected.exactly(Volume.of(FLOAT32, flat.bounds(), (x, y, z) -> 0));
    for (String sigma : List.of("1e-200", "0.1", "0.5", "3", "300")) {
      for (String command : COMMANDS) {
        checkBothWays(flat, command + " sigma=" + sigma + " sigma_z=" + sigma, zero);
      }
    }
  }
}
