package gpufilters;

import static gpufilters.Samples.assertSamePixels;
import static gpufilters.Samples.copy;
import static gpufilters.Samples.eachPlane;
import static gpufilters.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;

import ij.IJ;
import ij.ImagePlus;
import ij.ImageStack;
import ij.plugin.Filters3D;
import ij.plugin.GaussianBlur3D;
import ij.plugin.filter.Convolver;
import ij.plugin.filter.GaussianBlur;
import ij.plugin.filter.RankFilters;
import ij.plugin.filter.UnsharpMask;
import ij.process.Blitter;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From an ImagePlus to an ImagePlus, the pixels are those of ImageJ's own filters. */
class ImageJPixelsTest {
  private static final float[] EDGE_MASK = {1, 2, 0, -1, 4, 1, 0, 3, -2};

  /** Generated images always, and the real ones where they lie beside the checkout. */
  static List<ImagePlus> images() {
    List<ImagePlus> images = new ArrayList<>();
    for (int bitDepth : new int[] {8, 16, 32, 24}) {
      images.add(noise(bitDepth, 37, 23, 2, 2, 2));
    }
    File[] real = new File("../shared/images").listFiles((dir, name) -> !name.endsWith(".md"));
    for (File file : real == null ? new File[0] : real) {
      images.add(IJ.openImage(file.getPath()));
    }
    return images;
  }

  @ParameterizedTest
  @MethodSource("images")
  void planeFiltersInJava(ImagePlus image) {
    checkPlaneFilters(image, "java");
  }

  @Tag("system")
  @ParameterizedTest
  @MethodSource("images")
  void planeFiltersOnOpenCl(ImagePlus image) {
    checkPlaneFilters(image, "opencl");
  }

  private static void checkPlaneFilters(ImagePlus image, String device) {
    ImagePlus before = copy(image);
    double accuracy = image.getBitDepth() == 8 || image.getBitDepth() == 24 ? 0.002 : 0.0002;
    assertSamePixels(
        GpuFilters.apply(image, Filter.gaussian(2).device(device)),
        eachPlane(image, plane -> new GaussianBlur().blurGaussian(plane, 2, 2, accuracy)));
    assertSamePixels(
        GpuFilters.apply(image, Filter.median(2).device(device)), rank(image, RankFilters.MEDIAN));
    ImagePlus mean = GpuFilters.apply(image, Filter.box(2).shape(Shape.DISC).device(device));
    ImagePlus convolved =
        GpuFilters.apply(
            image, Filter.convolve("1 2 0; -1 4 1; 0 3 -2").normalize().device(device));
    assertWithinContract(mean, rank(image, RankFilters.MEAN));
    assertWithinContract(
        convolved, inFloat(image, plane -> new Convolver().convolveFloat(plane, EDGE_MASK, 3, 3)));
    assertSamePixels(image, before);
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16, 32, 24})
  void nearRelatives(int bitDepth) {
    ImagePlus image = noise(bitDepth, 31, 19, 2);
    assertSamePixels(GpuFilters.apply(image, Filter.minimum(2)), rank(image, RankFilters.MIN));
    assertSamePixels(GpuFilters.apply(image, Filter.maximum(2)), rank(image, RankFilters.MAX));
    assertSamePixels(
        GpuFilters.apply(image, Filter.percentile(50, 2)), rank(image, RankFilters.MEDIAN));
    assertSamePixels(
        GpuFilters.apply(image, Filter.unsharpMask(1.5, 0.7)),
        inFloat(
            image,
            plane -> {
              plane.snapshot();
              new UnsharpMask().sharpenFloat(plane, 1.5, 0.7f);
            }));
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16, 32, 24})
  void subtractIsTheImageCalculators(int bitDepth) {
    ImagePlus image = noise(bitDepth, 31, 19, 1);
    ImagePlus expected = copy(image);
    ImageProcessor median = rank(image, RankFilters.MEDIAN).getProcessor();
    expected.getProcessor().copyBits(median, 0, 0, Blitter.SUBTRACT);
    assertSamePixels(GpuFilters.apply(image, Filter.median(2).subtract()), expected);
  }

  @Test
  void differenceOfGaussiansIsUnroundedAndSigned() {
    ImagePlus image = noise(16, 31, 19, 1);
    ImageProcessor first = image.getProcessor().convertToFloat();
    ImageProcessor second = first.duplicate();
    new GaussianBlur().blurGaussian(first, 1, 1, 0.0002);
    new GaussianBlur().blurGaussian(second, 2, 2, 0.0002);
    first.copyBits(second, 0, 0, Blitter.SUBTRACT);
    assertSamePixels(GpuFilters.apply(image, Filter.parse("dog", "")), new ImagePlus("", first));
  }

  @ParameterizedTest
  @CsvSource({"8,1,7,1", "16,2,5,3", "32,2,1,6", "24,1,7,1", "24,1,4,2"})
  void gaussian3D(int bitDepth, int channels, int slices, int frames) {
    ImagePlus image = noise(bitDepth, 21, 17, channels, slices, frames);
    ImagePlus expected = copy(image);
    GaussianBlur3D.blur(expected, 1.5, 2, 1.2);
    assertSamePixels(GpuFilters.apply(image, Filter.gaussian(1.5, 2, 1.2)), expected);
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16, 32, 24})
  void median3D(int bitDepth) {
    ImagePlus image = noise(bitDepth, 21, 17, 6);
    ImageStack expected = Filters3D.filter(copy(image).getStack(), Filters3D.MEDIAN, 2, 1, 1.5f);
    assertSamePixels(
        GpuFilters.apply(image, Filter.median(2, 1, 1.5)), new ImagePlus("", expected));
  }

  @Test
  void timePointsDoNotLeakIntoEachOther() {
    ImagePlus image = noise(8, 8, 8, 1, 3, 2);
    for (int n = 1; n <= 6; n++) {
      image.getStack().getProcessor(n).set(n <= 3 ? 0 : 255);
    }
    assertSamePixels(GpuFilters.apply(image, Filter.box(1, 1, 1).shape(Shape.ELLIPSOID)), image);
  }

  @Test
  void alongTimeFiltersEachChannelAndSliceThroughItsFrames() {
    ImagePlus image = noise(16, 9, 7, 2, 3, 5);
    ImagePlus result = GpuFilters.apply(image, Filter.median(0, 0, 1).alongTime());
    for (int c = 1; c <= 2; c++) {
      for (int z = 1; z <= 3; z++) {
        assertSamePixels(
            new ImagePlus("", frames(result, c, z)),
            new ImagePlus("", Filters3D.filter(frames(image, c, z), Filters3D.MEDIAN, 0, 0, 1)));
      }
    }
  }

  @Test
  void aNanCentreDoesNotSmear() {
    FloatProcessor plane = new FloatProcessor(5, 5);
    plane.set(7);
    plane.setf(2, 2, Float.NaN);
    ImagePlus image = new ImagePlus("", plane);
    assertSamePixels(GpuFilters.apply(image, Filter.median(1)), image);
  }

  @Test
  void flipAndBordersReachTheMask() {
    ImagePlus row = new ImagePlus("", new FloatProcessor(3, 1, new float[] {1, 2, 3}));
    Filter left = Filter.convolve("1 0 0");
    assertThat(floats(row, left)).containsExactly(1, 1, 2);
    assertThat(floats(row, left.flip())).containsExactly(2, 3, 3);
    assertThat(floats(row, left.border(Border.WRAP))).containsExactly(3, 1, 2);
    assertThat(floats(row, left.constantBorder(-0.5))).containsExactly(-0.5f, 1, 2);
  }

  private static float[] floats(ImagePlus image, Filter filter) {
    return (float[]) GpuFilters.apply(image, filter).getProcessor().getPixels();
  }

  private static ImageStack frames(ImagePlus image, int channel, int slice) {
    ImageStack series = new ImageStack();
    for (int t = 1; t <= image.getNFrames(); t++) {
      series.addSlice(image.getStack().getProcessor(image.getStackIndex(channel, slice, t)));
    }
    return series;
  }

  private static ImagePlus rank(ImagePlus image, int type) {
    return eachPlane(image, plane -> new RankFilters().rank(plane, 2, type));
  }

  /** Runs a filter on each colour as floats, as ImageJ's commands do. */
  private static ImagePlus inFloat(ImagePlus image, Consumer<FloatProcessor> filter) {
    return eachPlane(
        image,
        plane -> {
          for (int colour = 0; colour < plane.getNChannels(); colour++) {
            FloatProcessor floats = plane.toFloat(colour, null);
            filter.accept(floats);
            plane.setPixels(colour, floats);
          }
        });
  }

  /** Float sums may differ by 1e-6 of the sum of magnitudes, which is under twice the largest. */
  private static void assertWithinContract(ImagePlus actual, ImagePlus expected) {
    if (expected.getBitDepth() != 32) {
      assertSamePixels(actual, expected);
      return;
    }
    for (int n = 1; n <= expected.getStackSize(); n++) {
      ImageProcessor error = actual.getStack().getProcessor(n).duplicate();
      ImageProcessor wanted = expected.getStack().getProcessor(n);
      error.copyBits(wanted, 0, 0, Blitter.DIFFERENCE);
      assertThat(error.getStats().max).isLessThan(2e-6 * wanted.getStats().max);
    }
  }
}
