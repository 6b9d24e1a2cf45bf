package gpufilters.imagej.stack;

import static gpufilters.Samples.assertRefused;
import static gpufilters.Samples.assertSamePixels;
import static gpufilters.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Filter;
import gpufilters.GpuFilters;
import gpufilters.Shape;
import gpufilters.about.Version;
import ij.CompositeImage;
import ij.IJ;
import ij.ImagePlus;
import ij.gui.Overlay;
import ij.gui.Roi;
import ij.measure.Calibration;
import ij.process.ImageConverter;
import ij.process.LUT;
import java.awt.Color;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a result keeps of its input, and how calibration enters the pixels. */
class ResultImageTest {
  private static ImagePlus calibrated(ImagePlus image, double x, double y, double z) {
    Calibration calibration = image.getCalibration();
    calibration.pixelWidth = x;
    calibration.pixelHeight = y;
    calibration.pixelDepth = z;
    calibration.setUnit("µm");
    return image;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aHyperstackKeepsEverything(boolean saved, @TempDir Path folder) {
    CompositeImage image = new CompositeImage(noise(16, 9, 7, 2, 3, 2), CompositeImage.COMPOSITE);
    calibrated(image, 0.1, 0.1, 0.5).getCalibration().frameInterval = 2.5;
    image.getCalibration().xOrigin = 4;
    image.setLuts(new LUT[] {lut(Color.CYAN, 10, 900), lut(Color.MAGENTA, 20, 4000)});
    image.getActiveChannels()[0] = false;
    image.getStack().setSliceLabel("fifth\nmore", 5);
    image.setProperty("Info", "objective = 63x");
    image.setProp("stain", "DAPI");
    Filter filter = Filter.median(1, 1, 1).device("java");

    ImagePlus result = GpuFilters.apply(image, saved ? filter.saveTo(folder) : filter);

    assertThat(result.getTitle()).isEqualTo("noise-median");
    assertThat(result.getDimensions()).containsExactly(9, 7, 2, 3, 2);
    assertThat(result.isHyperStack()).isTrue();
    assertThat(result.getCalibration())
        .isNotSameAs(image.getCalibration())
        .usingRecursiveComparison()
        .isEqualTo(image.getCalibration());
    assertThat(result.getDisplayMode()).isEqualTo(CompositeImage.COMPOSITE);
    assertThat(((CompositeImage) result).getActiveChannels()).startsWith(false, true);
    assertThat(result.getLuts())
        .extracting(l -> l.getRGB(255))
        .containsExactly(0xff00ffff, 0xffff00ff);
    assertThat(result.getLuts()).extracting(l -> l.max).containsExactly(900.0, 4000.0);
    assertThat(result.getStack().getSliceLabel(5)).isEqualTo("fifth\nmore");
    assertThat(result.getProp("stain")).isEqualTo("DAPI");
    assertThat(result.getInfoProperty().lines()).hasSize(2);
    assertThat(result.getInfoProperty())
        .startsWith("objective = 63x\nGPU Median... radius=1 radius_y=1 radius_z=1 device=java")
        .contains("| GPU Filters " + Version.NUMBER + " | Java");
    assertThat(image.getInfoProperty()).isEqualTo("objective = 63x");
  }

  private static LUT lut(Color colour, double min, double max) {
    LUT lut = LUT.createLutFromColor(colour);
    lut.min = min;
    lut.max = max;
    return lut;
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16, 32})
  void anInvertedLutIsKeptAndChangesNoPixel(int bitDepth) {
    ImagePlus image = noise(bitDepth, 9, 7, 3);
    ImagePlus expected = GpuFilters.apply(image, Filter.minimum(1));
    image.getProcessor().invertLut();
    image.setDisplayRange(20, 200);
    ImagePlus result = GpuFilters.apply(image, Filter.minimum(1).title("a [b] \"ç\""));
    assertSamePixels(result, expected);
    result.setSlice(2);
    assertThat(result.getTitle()).isEqualTo("a [b] \"ç\"");
    assertThat(result.isInvertedLut()).isTrue();
    assertThat(result.getDisplayRangeMin()).isEqualTo(20);
    assertThat(result.getDisplayRangeMax()).isEqualTo(200);
  }

  @Test
  void rgbAs32BitIsACompositeOfItsColours() {
    ImagePlus image = noise(24, 9, 7, 2);
    ImagePlus result = GpuFilters.apply(image, Filter.convolve("2").output32Bit());
    assertThat(result.getDimensions()).containsExactly(9, 7, 3, 2, 1);
    assertThat(result.getLuts())
        .extracting(lut -> lut.getRGB(255) & 0xffffff)
        .containsExactly(0xff0000, 0xff00, 0xff);
    int[] colours = image.getStack().getProcessor(2).getPixel(4, 5, null);
    for (int c = 0; c < 3; c++) {
      assertThat(result.getStack().getVoxel(4, 5, 3 + c)).isEqualTo(2.0 * colours[c]);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16})
  void output32BitAppliesTheCalibrationFunctionAsImageJDoes(int bitDepth) {
    ImagePlus[] twins = {noise(bitDepth, 9, 7, 1), noise(bitDepth, 9, 7, 1)};
    for (ImagePlus twin : twins) {
      twin.getCalibration().setFunction(Calibration.POLY2, new double[] {-5, 2, 0.5}, "OD");
      twin.setDisplayRange(10, 100);
    }
    new ImageConverter(twins[1]).convertToGray32();
    ImagePlus result = GpuFilters.apply(twins[0], Filter.gaussian(1).output32Bit());
    assertSamePixels(result, GpuFilters.apply(twins[1], Filter.gaussian(1)));
    assertThat(result.getCalibration().calibrated()).isFalse();
    assertThat(result.getCalibration().getValueUnit()).isEqualTo("OD");
    assertThat(result.getDisplayRangeMax()).isEqualTo(5195);
    assertThat(GpuFilters.apply(twins[0], Filter.box(1)).getCalibration().getCValue(2)).isOne();
  }

  @Test
  void signed16BitKeepsItsValues() {
    ImagePlus image = noise(16, 5, 5, 1);
    image.getProcessor().set(32768 - 700);
    image.getCalibration().setSigned16BitCalibration();
    for (Filter filter : new Filter[] {Filter.median(1), Filter.box(1).output32Bit()}) {
      assertThat(GpuFilters.apply(image, filter).getProcessor().getPixelValue(2, 2))
          .isEqualTo(-700);
    }
    assertRefused(() -> GpuFilters.apply(image, Filter.box(1).subtract()), "output=32-bit");
  }

  @Test
  void aDifferenceOfGaussiansGetsARangeOfItsOwn() {
    ImagePlus result = GpuFilters.apply(noise(8, 20, 20, 2), Filter.differenceOfGaussians(1, 2));
    assertThat(result.getDisplayRangeMin()).isNegative();
  }

  @Test
  void scaledSizesAreDividedByTheVoxel() {
    ImagePlus image = calibrated(noise(16, 15, 13, 6), 0.1, 0.2, 0.5);
    assertSamePixels(
        GpuFilters.apply(image, Filter.parse("gaussian", "sigma=0.4 sigma_z=1 scaled")),
        GpuFilters.apply(image, Filter.gaussian(4, 2, 2)));
    assertSamePixels(
        GpuFilters.apply(image, Filter.median(0.3, 0.6, 0).scaled()),
        GpuFilters.apply(image, Filter.median(3)));
    ImagePlus square = GpuFilters.apply(image, Filter.box(0.26).scaled());
    assertSamePixels(square, GpuFilters.apply(image, Filter.box(3, 1, 0)));
    assertThat(square.getInfoProperty()).contains("rounded to 3 x 1 pixels");
    assertRefused(() -> GpuFilters.apply(image, Filter.median(101).scaled()), "1010 pixels");
  }

  @ParameterizedTest
  @CsvSource({"µm,0.1,nm,200", "nm,100,Microns,0.2", "mm,0.0001,Å,2000"})
  void scaledConvertsEachAxisOwnUnit(String unitY, double y, String unitZ, double z) {
    ImagePlus image = calibrated(noise(16, 15, 13, 6), 0.1, y, z);
    image.getCalibration().setYUnit(unitY);
    image.getCalibration().setZUnit(unitZ);
    Filter box = Filter.box(0.4, 0.4, 0.4).scaled();
    assertSamePixels(GpuFilters.apply(image, box), GpuFilters.apply(image, Filter.box(4, 4, 2)));
    for (String unknown : new String[] {"pixel", "steps"}) {
      image.getCalibration().setZUnit(unknown);
      assertRefused(() -> GpuFilters.apply(image, box), "radius_z", "cannot be converted");
    }
  }

  @Test
  void theOverlayIsKeptAsDuplicateKeepsIt() {
    ImagePlus image = noise(24, 20, 20, 3);
    Overlay overlay = new Overlay();
    for (int slice = 0; slice <= 3; slice++) {
      Roi item = new Roi(slice, 1, 4, 4);
      item.setName("on " + slice);
      item.setPosition(slice);
      overlay.add(item);
    }
    overlay.drawNames(true);
    image.setOverlay(overlay);
    image.setSlice(2);
    Filter box = Filter.box(1);

    Overlay kept = GpuFilters.apply(image, box).getOverlay();
    assertThat(kept.toArray()).extracting(Roi::getPosition).containsExactly(0, 1, 2, 3);
    assertThat(kept.getDrawNames()).isTrue();
    assertThat(kept.get(0)).isNotSameAs(overlay.get(0));
    assertThat(GpuFilters.apply(image, box.currentSlice()).getOverlay().toArray())
        .extracting(Roi::getName)
        .containsExactly("on 0", "on 2");
    Roi onEveryColour = GpuFilters.apply(image, box.output32Bit()).getOverlay().get(3);
    assertThat(onEveryColour.getCPosition()).isZero();
    assertThat(onEveryColour.getZPosition()).isEqualTo(3);
    image.setHideOverlay(true);
    assertThat(GpuFilters.apply(image, box).getOverlay()).isNull();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aSavedOrVirtualResultGetsTheSameRanges(int channels, @TempDir Path folder) {
    ImagePlus stack = noise(32, 30, 20, channels, 3, 1);
    ImagePlus image = channels == 1 ? stack : new CompositeImage(stack, CompositeImage.COLOR);
    image.setDisplayRange(50_000, 60_000);
    Filter chain = Filter.parse("chain", "steps=[box subtract; median]");
    ImagePlus expected = GpuFilters.apply(image, chain);
    ImagePlus saved = GpuFilters.apply(image, chain.saveTo(folder));

    assertThat(expected.getDisplayRangeMin()).isNegative();
    assertThat(saved.getLuts())
        .extracting(lut -> lut.min + " to " + lut.max)
        .isEqualTo(
            Arrays.stream(expected.getLuts()).map(lut -> lut.min + " to " + lut.max).toList());
    assertThat(IJ.openImage(folder.resolve("plane-0001.tif").toString()).getDisplayRangeMin())
        .isNegative();
  }

  @Test
  void scaledThroughTimeUsesTheFrameInterval() {
    ImagePlus movie = noise(16, 5, 5, 1, 1, 9);
    Filter temporal = Filter.median(0, 0, 1).shape(Shape.SQUARE).scaled();
    assertRefused(() -> GpuFilters.apply(movie, temporal), "frame interval");
    movie.getCalibration().frameInterval = 0.5;
    assertSamePixels(
        GpuFilters.apply(movie, temporal),
        GpuFilters.apply(movie, Filter.median(0, 0, 2).shape(Shape.SQUARE)));
  }

  @Test
  void theInfoLineNamesAHugeMaskByItsSize() {
    ImagePlus result = GpuFilters.apply(noise(8, 2, 2, 1), Filter.convolve(new float[101][101]));
    assertThat(result.getInfoProperty()).contains("101 x 101").hasSizeLessThan(200);
  }
}
