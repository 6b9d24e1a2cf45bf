package gpufilters.parity;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.graph.Formula;
import gpufilters.graph.Input;
import gpufilters.graph.Node;
import gpufilters.graph.Pointwise;
import gpufilters.graph.Projection;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Image;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Streaming;
import gpufilters.image.Volumes;
import gpufilters.tiling.TileRunner;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** An engine divides as Java does, and projects as ImageJ does, to the last bit. */
interface ArithmeticContract extends Cases {
  @Example
  default void divisionRoundsAsJavasDoes() {
    Region size = Region.ofSize(2000, 1000, 1);
    Volume dividends = operands(size, 1);
    Volume divisors = operands(size, 2);
    Node own = new Input(size, Block.wrap(size, divisors.values()));
    for (boolean hasStandIn : new boolean[] {false, true}) {
      Formula quotient =
          hasStandIn ? Formula.FIRST.over(Formula.SECOND, -7) : Formula.FIRST.over(Formula.SECOND);
      Volume.Field exact =
          (x, y, z) ->
              hasStandIn && divisors.get(x, y, z) == 0
                  ? -7
                  : dividends.get(x, y, z) / divisors.get(x, y, z);
      // The contract lets a device flush subnormal numbers.
      Volume.Field slack =
          (x, y, z) -> Math.abs(exact.at(x, y, z)) < Float.MIN_NORMAL ? Float.MIN_NORMAL : 0;
      Node graph = new Pointwise(quotient, PixelType.FLOAT32, dividends.input(), own);
      Expected.within(PixelType.FLOAT32, size, exact, slack)
          .check(dividends.filtered(graph, engine()));
    }
  }

  /** Levels, numbers just off a power of two, numbers of all sizes, and special ones. */
  private static Volume operands(Region size, long seed) {
    Random random = new Random(seed);
    float[] special = {
      0, -0f, 1, Float.NaN, Float.POSITIVE_INFINITY, -Float.MAX_VALUE, Float.MIN_NORMAL
    };
    return Volume.of(
        PixelType.FLOAT32,
        size,
        (x, y, z) ->
            switch (y % 4) {
              case 0 -> random.nextInt(1 << 16);
              case 1 -> Float.intBitsToFloat(0x40000000 + random.nextInt(2048) - 1024);
              case 2 -> Math.scalb(random.nextGaussian(), random.nextInt(160) - 80);
              default -> special[random.nextInt(special.length)];
            });
  }

  @Property(seed = SEED, tries = 300)
  default void projectionIsImageJsInAnySlabsAndTiles(
      @ForAll("pictures") TestImage drawn,
      @ForAll Projection.Method method,
      @ForAll @IntRange(min = 2, max = 40) int depth,
      @ForAll @IntRange(min = 1, max = 40) int planesAtOnce) {
    Volume image = drawn.content().volume(drawn.type(), Region.ofSize(67, 19, depth), drawn.seed());
    checkProjection(image, method, planesAtOnce);
  }

  /** Beyond 2^24, ImageJ's sum of levels rounds at each plane. */
  @Example
  default void aDeepSumRoundsAsImageJsDoes() {
    Volume image = Content.SATURATED.volume(PixelType.UINT16, Region.ofSize(9, 7, 2500), 1);
    checkProjection(image, Projection.Method.SUM, Integer.MAX_VALUE);
    checkProjection(image, Projection.Method.MEAN, 700);
  }

  /** The large numbers cancel, so that the roundings of the sum in double are all that is left. */
  @Example
  default void aMeanOfFloatsRoundsAsImageJsDoubleDoes() {
    Random random = new Random(3);
    Volume.Field field =
        (x, y, z) ->
            z % 3 == 1
                ? Math.scalb(random.nextGaussian(), random.nextInt(40) - 40)
                : Math.scalb((z % 3 - 1) * (x + 1.7), y);
    checkProjection(
        Volume.of(PixelType.FLOAT32, Region.ofSize(500, 60, 12), field), Projection.Method.MEAN, 5);
  }

  private void checkProjection(Volume image, Projection.Method method, int planesAtOnce) {
    Volume result = new Volume(method.resultType(image.type()), image.bounds().plane(0));
    Image slow =
        new Image() {
          @Override
          public PixelType type() {
            return image.type();
          }

          @Override
          public Region bounds() {
            return image.bounds();
          }

          @Override
          public void read(Block target) {
            assertThat(target.bounds().depth()).isLessThanOrEqualTo(planesAtOnce);
            image.read(target);
          }

          @Override
          public Streaming streaming() {
            return new Streaming() {
              @Override
              public int planesAtOnce() {
                return planesAtOnce;
              }
            };
          }
        };
    Volumes all = new Volumes(image.bounds(), Axis.Z);
    Job job = new Job(image.input(), slow, all, result, Monitor.NONE, method, false);
    new TileRunner(job).run(List.of(new SmallTiles(engine(), job.graph, result.bounds(), 3)));
    Expected.exactly(ImageJReference.project(image, method)).check(result);
  }
}
