package gpufilters.parity;

import gpufilters.Border;
import gpufilters.Shape;
import gpufilters.graph.Node;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import ij.plugin.filter.BackgroundSubtracter;
import ij.plugin.filter.RankFilters;
import ij.process.ImageProcessor;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** The rolling ball, the variance, the top hat, outliers and edges are ImageJ's, tiled or not. */
interface CommandContract extends TilingContract {
  /** Each side of each change of the ball's shrinking. */
  @Provide
  default Arbitrary<Double> balls() {
    return Arbitraries.of(0.4, 1.0, 2.7, 10.0, 10.1, 17.5, 30.0, 30.5, 50.0, 100.0, 101.0, 170.0);
  }

  @Property(seed = SEED, tries = 400)
  default void theRollingBallIsImageJs(
      @ForAll("pictures") TestImage picture,
      @ForAll("balls") double radius,
      @ForAll boolean light,
      @ForAll boolean create,
      @ForAll boolean disable) {
    // ImageJ fails on an image that shrinks to one column or row.
    int factor = radius <= 10 ? 0 : radius <= 30 ? 2 : radius <= 100 ? 4 : 8;
    Assume.that(Math.min(picture.bounds().width(), picture.bounds().height()) > factor);
    check(
        picture.volume(),
        ("background rolling=" + radius)
            + (" light=" + light + " create=" + create + " disable=" + disable),
        plane -> roll(plane, radius, create, light, !disable));
  }

  private static void roll(
      ImageProcessor plane, double radius, boolean create, boolean light, boolean smooth) {
    new BackgroundSubtracter()
        .rollingBallBackground(plane, radius, create, light, false, smooth, true);
  }

  @Example
  default void tilesOfARollingBallShowNoSeams() {
    Volume image = Content.NON_FINITE.volume(PixelType.FLOAT32, Region.ofSize(1101, 613, 1), 3);
    for (double radius : new double[] {4, 13, 33, 101}) {
      check(
          image, "background rolling=" + radius, plane -> roll(plane, radius, false, false, true));
    }
  }

  @Example
  default void theBallFindsTheBackgroundOfAnImageThinnerThanOneSample() {
    for (Region size : List.of(Region.ofSize(3, 40, 1), Region.ofSize(40, 3, 1), Region.PIXEL)) {
      Volume flat = Volume.of(PixelType.UINT16, size, (x, y, z) -> 700);
      Expected.exactly(flat)
          .check(flat.filtered(Graphs.command("background create", flat), engine()));
    }
  }

  @Property(seed = SEED, tries = 150)
  default void edgesAreImageJs(@ForAll("pictures") TestImage picture) {
    // ImageJ leaves an image of one column as it is.
    Assume.that(picture.bounds().width() > 1);
    check(picture.volume(), "edges", ImageProcessor::findEdges);
  }

  /** Gentle slopes, so that the roots are not clamped, and many lie next to a whole number. */
  @Example
  default void theRootsOfEdgesRoundAsImageJs() {
    Random random = new Random(1);
    for (PixelType type : List.of(PixelType.UINT16, PixelType.FLOAT32)) {
      Volume image =
          Volume.of(type, Region.ofSize(900, 900, 1), (x, y, z) -> random.nextInt(16_000));
      check(image, "edges", ImageProcessor::findEdges);
    }
  }

  @Property(seed = SEED, tries = 100)
  default void theTopHatIsImageJs(
      @ForAll("pictures") TestImage picture,
      @ForAll("circles") Window disc,
      @ForAll boolean light) {
    check(
        picture.volume(),
        "tophat radius=" + disc.x() + " light=" + light,
        plane -> new RankFilters().rank(plane, disc.x(), RankFilters.TOP_HAT, 0, 0, light, false));
  }

  /** Beside a NaN, ImageJ's median depends on the pixel before. */
  @Property(seed = SEED, tries = 100)
  default void outliersAreImageJs(
      @ForAll("finitePictures") TestImage picture,
      @ForAll("circles") Window disc,
      @ForAll @IntRange(max = 40) int quarters,
      @ForAll boolean dark) {
    float threshold = quarters / 4f;
    check(
        picture.volume(),
        "outliers radius=" + disc.x() + " threshold=" + threshold + (dark ? " which=Dark" : ""),
        plane ->
            new RankFilters().rank(plane, disc.x(), RankFilters.OUTLIERS, dark ? 1 : 0, threshold));
  }

  @Property(seed = SEED, tries = 100)
  default void theVarianceOfLevelsIsImageJs(
      @ForAll("pictures") TestImage picture, @ForAll("circles") Window disc) {
    Assume.that(picture.type().isInteger());
    checkVariance(picture.volume(), disc.x());
  }

  /** Little noise on a high level, where the sums pass 2^53 when squared and nothing is clamped. */
  @Example
  default void theVarianceRoundsAsImageJs() {
    Random random = new Random(2);
    Volume image =
        Volume.of(
            PixelType.UINT16,
            Region.ofSize(900, 900, 1),
            (x, y, z) -> 64_000 + random.nextInt(800));
    checkVariance(image, 7);
    checkVariance(image, 40);
  }

  private void checkVariance(Volume image, double radius) {
    check(
        image,
        "variance radius=" + radius,
        plane -> new RankFilters().rank(plane, radius, RankFilters.VARIANCE));
  }

  @Property(seed = SEED, tries = 100)
  default void the3dVarianceOfLevelsIsImageJs(
      @ForAll("pictures") TestImage picture, @ForAll("ellipsoids") Window window) {
    Assume.that(picture.type().isInteger());
    Volume image = picture.volume();
    checkBothWays(
        image,
        "variance" + keys(window),
        Expected.exactly(ImageJReference.variance3D(image, window)));
  }

  @Provide
  default Arbitrary<Setup<Window>> varianceWindows() {
    return setups(windowList(), List.of(Border.values()));
  }

  /** ImageJ's rounding of squares in 3D is left to the test above. */
  @Property(seed = SEED, tries = 200)
  default void anyOtherVarianceIsTheTrueOne(
      @ForAll("summablePictures") TestImage drawn, @ForAll("varianceWindows") Setup<Window> setup) {
    boolean roundsSquares =
        setup.type() == PixelType.UINT16 && setup.filter().shape() == Shape.ELLIPSOID;
    TestImage picture = drawn.as(roundsSquares ? PixelType.FLOAT32 : setup.type());
    Volume image = picture.volume();
    checkBothWays(
        image,
        "variance" + keys(setup.filter()) + Graphs.keys(picture.outside(setup.border())),
        new Oracle(image, picture.outside(setup.border())).variance(setup.filter()));
  }

  @Property(seed = SEED, tries = 60)
  default void anOpeningAndAClosingAreTheirTwoSteps(
      @ForAll("pictures") TestImage picture,
      @ForAll("ellipsoids") Window window,
      @ForAll boolean closes) {
    Volume image = picture.volume();
    Volume first =
        ImageJReference.of(image, closes ? Statistic.MAXIMUM : Statistic.MINIMUM, window);
    Volume second =
        ImageJReference.of(first, closes ? Statistic.MINIMUM : Statistic.MAXIMUM, window);
    checkBothWays(image, (closes ? "closing" : "opening") + keys(window), Expected.exactly(second));
  }

  private static String keys(Window window) {
    return (" radius=" + window.x() + " radius_y=" + window.y() + " radius_z=" + window.z())
        + (" shape=" + window.shape().name().toLowerCase(Locale.ROOT));
  }

  private void check(Volume image, String command, Consumer<ImageProcessor> byImageJ) {
    checkBothWays(image, command, Expected.exactly(ImageJReference.eachPlane(image, byImageJ)));
  }

  default void checkBothWays(Volume image, String command, Expected expected) {
    Node graph = Graphs.command(command, image);
    Volume whole = image.filtered(graph, engine());
    expected.check(whole);
    checkTiled(image, graph, 7, whole);
  }
}
