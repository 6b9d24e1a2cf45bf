package gpufilters;

import static gpufilters.Samples.assertRefused;
import static gpufilters.Samples.assertSamePixels;
import static gpufilters.Samples.copy;
import static gpufilters.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;

import ij.CompositeImage;
import ij.IJ;
import ij.ImagePlus;
import ij.ImageStack;
import ij.gui.OvalRoi;
import ij.gui.Overlay;
import ij.gui.Roi;
import ij.plugin.ChannelSplitter;
import ij.plugin.ImageCalculator;
import ij.plugin.ZProjector;
import ij.process.Blitter;
import ij.process.FloatBlitter;
import ij.process.ImageProcessor;
import ij.process.LUT;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.imglib2.Cursor;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.Img;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.Views;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The keys that make something else of a filtered image, against ImageJ's own commands. */
class DivideChannelsProjectTest {
  private static ImagePlus apply(ImagePlus image, String options) {
    return GpuFilters.apply(image, Filter.parse("median", "radius=1 device=java " + options));
  }

  @ParameterizedTest
  @CsvSource({"8, Infinity", "16, Infinity", "32, Infinity", "8, 0", "16, NaN"})
  void divideIsTheImageCalculators(int bitDepth, float byZero) {
    ImagePlus image = noise(bitDepth, 31, 23, 2, 3, 1);
    image.getProcessor().setValue(0);
    image.getProcessor().fillRect(0, 0, 9, 9);
    image.getProcessor().setf(4, 4, 5);
    float usual = FloatBlitter.divideByZeroValue;
    FloatBlitter.divideByZeroValue = byZero;
    try {
      ImagePlus result = apply(image, "divide");
      assertSamePixels(
          result, ImageCalculator.run(image, apply(image, ""), "Divide create 32-bit stack"));
      assertThat(Float.valueOf(result.getProcessor().getf(4, 4))).isEqualTo(Float.valueOf(byZero));
    } finally {
      FloatBlitter.divideByZeroValue = usual;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"divide", "project=sum"})
  void rgbBecomesThreeChannelsOfFloats(String options) {
    ImagePlus image = noise(24, 21, 13, 3);
    ImagePlus channels = apply(image, options);
    for (int c = 1; c <= 3; c++) {
      ImagePlus colour = new ImagePlus("", ChannelSplitter.splitRGB(image.getStack(), true)[c - 1]);
      assertSamePixels(
          new ImagePlus("", ChannelSplitter.getChannel(channels, c)), apply(colour, options));
    }
  }

  @Test
  void levelsThatStandForOtherValuesAreNotPassedOffAsThose() {
    ImagePlus image = noise(16, 9, 9, 2, 1, 1);
    image.getCalibration().setSigned16BitCalibration();
    assertRefused(() -> apply(image, "divide"), "signed", "output=32-bit");
    assertRefused(
        () -> GpuFilters.apply(image, Filter.differenceOfGaussians(1, 2).channels(1)),
        "channels",
        "output=32-bit");
    assertThat(apply(image, "channels=1 divide output=32-bit").getStack().getVoxel(3, 3, 1))
        .isEqualTo(image.getStack().getVoxel(3, 3, 1) - 32768);
  }

  @ParameterizedTest
  @CsvSource({
    "16, ''",
    "8, radius_z=1 along=t",
    "32, in_place",
    "16, subtract",
    "8, divide",
    "16, virtual",
    "16, output=32-bit radius_z=1"
  })
  void otherChannelsKeepTheirValues(int bitDepth, String options) {
    ImagePlus image = noise(bitDepth, 21, 13, 5, 3, 2);
    for (Roi selection : new Roi[] {null, new OvalRoi(2, 2, 11, 9)}) {
      ImagePlus[] inputs = {copy(image), copy(image)};
      Arrays.stream(inputs).forEach(input -> input.setRoi(selection));
      ImageStack all = apply(inputs[0], options).getStack();
      ImageStack some = apply(inputs[1], options + " channels=1,3-4").getStack();
      for (int n = 1; n <= all.size(); n++) {
        ImageStack expected = List.of(1, 3, 4).contains(n % 5) ? all : image.getStack();
        assertThat(some.getProcessor(n).getFloatArray())
            .isDeepEqualTo(expected.getProcessor(n).getFloatArray());
      }
    }
  }

  @Test
  void theColoursOfRgbAreChannelsAndNoOthersAre(@TempDir Path folder) {
    ImagePlus image = noise(24, 21, 13, 4);
    int[] before = (int[]) image.getStack().getPixels(3);
    int[] all = (int[]) apply(image, "").getStack().getPixels(3);
    int[] green =
        IntStream.range(0, all.length)
            .map(i -> (before[i] & 0xffff00ff) | (all[i] & 0xff00))
            .toArray();
    assertThat(apply(image, "channels=2").getStack().getPixels(3)).isEqualTo(green);
    int[] saved =
        (int[]) apply(image, "channels=2 save_to=[" + folder + "]").getStack().getPixels(3);
    assertThat(saved).isEqualTo(Arrays.stream(green).map(pixel -> pixel | 0xff000000).toArray());
    assertRefused(() -> apply(image, "channels=2-4"), "channel 4", "has 3");
  }

  @Test
  void aChannelThatIsLeftAloneKeepsItsRange() {
    CompositeImage image = new CompositeImage(noise(16, 21, 13, 2, 1, 1), IJ.COMPOSITE);
    image.setC(2);
    image.setDisplayRange(100, 200);
    LUT[] luts = apply(image, "channels=1 divide").getLuts();
    assertThat(List.of(luts[1].min, luts[1].max)).containsExactly(100.0, 200.0);
    assertThat(luts[0].max).isLessThan(100);
  }

  @ParameterizedTest
  @CsvSource({
    "8,1,5,1,''",
    "16,2,4,3,radius_z=1",
    "32,3,1,6,subtract",
    "16,3,4,2,channels=2",
    "8,2,4,1,channels=2 divide",
    "24,1,5,2,''"
  })
  void projectIsZProjectOfTheFilteredImage(
      int bitDepth, int channels, int slices, int frames, String options) {
    ImagePlus image = noise(bitDepth, 21, 13, channels, slices, frames);
    for (String method : List.of("max", "min", "mean", "sum")) {
      if (bitDepth != 24 || !method.equals("sum")) {
        ImagePlus expected =
            ZProjector.run(apply(image, options), method.replace("mean", "avg") + " all");
        assertSamePixels(apply(image, options + " project=" + method), expected);
      }
    }
  }

  @Test
  void projectRunsAlongTimeAndToAFolder(@TempDir Path folder) {
    ImagePlus image = noise(16, 21, 13, 2, 3, 4);
    ImagePlus filtered = apply(image, "");
    ImagePlus result = apply(image, "project=max along=t save_to=[" + folder + "]");
    assertThat(result.getDimensions()).containsExactly(21, 13, 2, 3, 1);
    for (int plane = 0; plane < 6; plane++) {
      ImageProcessor expected = filtered.getStack().getProcessor(plane + 1);
      for (int t = 1; t < 4; t++) {
        expected.copyBits(filtered.getStack().getProcessor(plane + 1 + 6 * t), 0, 0, Blitter.MAX);
      }
      assertThat(result.getStack().getPixels(plane + 1)).isEqualTo(expected.getPixels());
    }
  }

  @Test
  void aSignedSumIsOfTheValues() {
    ImagePlus image = noise(16, 9, 9, 7);
    image.getCalibration().setSigned16BitCalibration();
    ImagePlus sum = apply(image, "project=sum");
    assertSamePixels(sum, ZProjector.run(apply(image, ""), "sum"));
    assertThat(sum.getCalibration().calibrated()).isFalse();
    assertThat(apply(image, "project=mean").getCalibration().isSigned16Bit()).isTrue();
  }

  @Test
  void aProjectionShowsEachOverlayItemAndNoPlanesLabel() {
    ImagePlus image = noise(8, 9, 9, 2, 3, 4);
    image.getStack().setSliceLabel("first", 1);
    Roi item = new Roi(1, 1, 3, 3);
    item.setPosition(image.getStackIndex(2, 3, 4));
    image.setOverlay(new Overlay(item));
    image.setPosition(2, 3, 4);
    ImagePlus result = apply(image, "project=min");
    Roi moved = result.getOverlay().get(0);
    assertThat(List.of(moved.getCPosition(), moved.getZPosition(), moved.getTPosition()))
        .containsExactly(2, 0, 4);
    assertThat(result.getStack().getSliceLabel(1)).isNull();
    assertRefused(() -> apply(noise(8, 9, 9, 3, 1, 1), "project=max"), "needs a stack");
  }

  @Test
  void imgLib2TakesThemAllInAnyOrderOfAxes() {
    ImagePlus image = noise(32, 11, 7, 2, 3, 4);
    Img<FloatType> planar =
        ArrayImgs.floats(image.getStack().getVoxels(0, 0, 0, 11, 7, 24, null), 11, 7, 2, 3, 4);
    Filter filter = Filter.median(1).divide().channels(2).project("mean").device("java");
    RandomAccessibleInterval<FloatType> result =
        Views.permute(ImgLib2Filters.apply(Views.permute(planar, 0, 3), "ZYCXT", filter), 0, 3);
    assertThat(result.dimensionsAsLongArray()).containsExactly(11, 7, 2, 1, 4);
    float[] expected =
        GpuFilters.apply(image, filter).getStack().getVoxels(0, 0, 0, 11, 7, 8, null);
    Cursor<FloatType> cursor = Views.flatIterable(result).cursor();
    for (float value : expected) {
      assertThat(cursor.next().get()).isEqualTo(value);
    }
  }
}
