package gpufilters.parity;

import gpufilters.Border;
import gpufilters.Shape;
import gpufilters.graph.Node;
import gpufilters.graph.OrderedSum;
import gpufilters.graph.Outside;
import gpufilters.graph.Reduction;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import ij.plugin.filter.Convolver;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The nodes behind accelerate_builtins give ImageJ's sums of floats to the last bit and sign. */
interface RoundingContract extends TilingContract {
  @Property(seed = SEED, tries = 200)
  default void anOrderedSumIsImageJsConvolve(
      @ForAll("finitePictures") TestImage picture,
      @ForAll("oddMasks") Weights weights,
      @ForAll boolean normalize) {
    double scale = normalize ? Convolver.getScale(weights.mask().weights()) : 1;
    Assume.that(Math.abs(scale) < 1e6);
    Volume image = picture.volume();
    Node sum = OrderedSum.inDouble(image.input(), weights.mask(), scale);
    checkTiled(image, sum, 3, ImageJReference.convolve(image, weights.mask(), normalize));
  }

  @Example
  default void anExactMeanIsImageJs() {
    Random random = new Random(3);
    Region size = Region.ofSize(83, 71, 5);
    Volume image =
        Volume.of(
            PixelType.FLOAT32,
            size,
            (x, y, z) ->
                Math.scalb((double) random.nextInt(1 << 24) - (1 << 23), -random.nextInt(17)));
    for (Window window :
        List.of(Window.disc(2, 2), Window.disc(26, 26), Window.ellipsoid(2, 3, 1))) {
      Outside outside =
          new Outside(size, window.shape() == Shape.DISC ? Border.NEAREST : Border.IGNORE, 0);
      Node mean = Reduction.exactMean(image.input(), outside, window.footprint(), 0x1p-16f);
      checkTiled(image, mean, 3, ImageJReference.of(image, Statistic.MEAN, window));
    }
  }
}
