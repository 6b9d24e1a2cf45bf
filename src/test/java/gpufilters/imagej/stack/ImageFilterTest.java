package gpufilters.imagej.stack;

import static gpufilters.Samples.assertRefused;
import static gpufilters.Samples.assertSamePixels;
import static gpufilters.Samples.copy;
import static gpufilters.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.Filter;
import gpufilters.GpuFilters;
import gpufilters.engine.Monitor;
import gpufilters.filters.Filters;
import gpufilters.filters.Recipe;
import gpufilters.image.Region;
import gpufilters.options.Options;
import gpufilters.run.FilteredImage;
import ij.ImagePlus;
import ij.ImageStack;
import ij.Undo;
import ij.WindowManager;
import ij.gui.Line;
import ij.gui.OvalRoi;
import ij.gui.Roi;
import ij.gui.ShapeRoi;
import ij.macro.Interpreter;
import ij.process.FloatProcessor;
import ij.process.ImageConverter;
import ij.process.ImageProcessor;
import java.awt.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Selections, the current plane, in_place, previews, and images that cannot be filtered. */
class ImageFilterTest {
  private static final Filter MEDIAN = Filter.median(2);

  @ParameterizedTest
  @CsvSource({"8,same", "16,same", "32,same", "24,same", "16,32-bit", "24,32-bit"})
  void aSelectionLimitsWritingNotReading(int bitDepth, String output) {
    ImagePlus image = noise(bitDepth, 23, 19, 2);
    Filter filter = Filter.parse("median", "output=" + output);
    ImagePlus unchanged =
        GpuFilters.apply(image, Filter.parse("convolve", "mask=1 output=" + output));
    ImagePlus whole = GpuFilters.apply(image, filter);
    Roi ring = new ShapeRoi(new OvalRoi(2, 2, 16, 14)).not(new ShapeRoi(new Roi(7, 7, 4, 4)));
    for (Roi selection : List.of(new Roi(3, 4, 9, 5), new OvalRoi(-4, 10, 40, 15), ring)) {
      ImagePlus expected = copy(whole);
      for (int n = 1; n <= expected.getStackSize(); n++) {
        ImageProcessor plane = unchanged.getStack().getProcessor(n).duplicate();
        for (Point inside : selection.getContainedPoints()) {
          plane.putPixel(
              inside.x, inside.y, whole.getStack().getProcessor(n).getPixel(inside.x, inside.y));
        }
        expected.getStack().setPixels(plane.getPixels(), n);
      }
      image.setRoi(selection);
      assertSamePixels(GpuFilters.apply(image, filter), expected);
      if (output.equals("same")) {
        ImagePlus changed = copy(image);
        changed.setRoi((Roi) selection.clone());
        assertSamePixels(GpuFilters.apply(changed, filter.inPlace()), expected);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sigma=20", "sigma=3 border=wrap", "sigma=1 border=mirror subtract"})
  void aSelectionIsAllThatIsFiltered(String typed) {
    ImagePlus image = noise(16, 700, 600, 2);
    Options options = Options.parse(Filters.GAUSSIAN, typed);
    ImagePlus whole = ImageFilter.run(image, options, Monitor.NONE);
    image.setRoi(690, 301, 10, 10);

    InputImage input = new InputImage(image, false);
    FilteredImage filtered = new FilteredImage(input, new Recipe(options), Monitor.NONE);
    assertThat(new ResultPlanes(input, filtered, Monitor.NONE).target(input.bounds()))
        .isEqualTo(new Region(690, 301, 0, 10, 10, 2));
    assertThat(
            ImageFilter.run(image, options, Monitor.NONE)
                .getStack()
                .crop(690, 301, 0, 10, 10, 2)
                .getImageArray())
        .isEqualTo(whole.getStack().crop(690, 301, 0, 10, 10, 2).getImageArray());
  }

  @Test
  void aFilterThatCannotActSaysSo() {
    ImagePlus channels = noise(16, 9, 9, 4, 1, 1);
    assertThat(noticesOf(channels, "radius_z=2"))
        .singleElement()
        .asString()
        .contains("no other planes", "Properties");
    for (String filter :
        List.of("median radius=0 radius_z=3 subtract", "dog sigma=2 sigma2=2 sigma2_z=2")) {
      assertRefused(
          () -> GpuFilters.apply(channels, Filter.parse("chain", "steps=[box; " + filter + "]")),
          "one slice and one frame",
          "sizes in x and y");
    }
    channels.getCalibration().setUnit("um");
    assertRefused(
        () -> GpuFilters.apply(channels, Filter.box(0.4).scaled().subtract()), "rounds to 0");
    channels.setRoi(new OvalRoi(50, 50, 5, 5));
    assertThat(noticesOf(channels, "")).singleElement().asString().contains("outside the image");
    assertSamePixels(GpuFilters.apply(channels, MEDIAN), channels);
  }

  private static List<String> noticesOf(ImagePlus image, String typed) {
    List<String> notices = new ArrayList<>();
    Monitor listener =
        new Monitor() {
          @Override
          public void notice(String message) {
            notices.add(message);
          }
        };
    ImageFilter.run(image, Options.parse(Filters.MEDIAN, typed + " device=java"), listener);
    return notices;
  }

  @Test
  void linesAnd3DFiltersSelectNothing() {
    ImagePlus image = noise(8, 12, 12, 3);
    ImagePlus flat = GpuFilters.apply(image, MEDIAN);
    ImagePlus deep = GpuFilters.apply(image, Filter.median(1, 1, 1));
    image.setRoi(new Line(1, 1, 5, 5));
    assertSamePixels(GpuFilters.apply(image, MEDIAN), flat);
    image.setRoi(2, 2, 3, 3);
    assertSamePixels(GpuFilters.apply(image, Filter.median(1, 1, 1)), deep);
  }

  @Test
  void sliceGivesTheCurrentPlane() {
    ImagePlus image = noise(16, 12, 9, 2, 3, 1);
    image.getStack().setSliceLabel("fourth", 4);
    image.setPosition(2, 2, 1);
    ImageProcessor expected = GpuFilters.apply(image, MEDIAN).getStack().getProcessor(4);
    ImagePlus result = GpuFilters.apply(image, MEDIAN.currentSlice());
    assertSamePixels(result, new ImagePlus("", expected));
    assertThat(result.getStack().getSliceLabel(1)).isEqualTo("fourth");
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16, 32, 24})
  void inPlaceChangesTheImagesOwnArrays(int bitDepth) {
    ImagePlus image = noise(bitDepth, 12, 9, 3);
    ImagePlus expected = GpuFilters.apply(image, MEDIAN);
    Object array = image.getStack().getPixels(2);
    assertThat(GpuFilters.apply(image, MEDIAN.inPlace().title("renamed"))).isSameAs(image);
    assertThat(image.getTitle()).isEqualTo("renamed");
    assertSamePixels(image, expected);
    assertThat(image.getStack().getPixels(2)).isSameAs(array);
    assertThat(image.changes).isTrue();
    assertThat(image.isLocked()).isFalse();
    assertThat(image.getInfoProperty()).contains("in_place");
  }

  @Test
  void onePlaneInPlaceCanBeUndone() {
    ImagePlus image = noise(16, 12, 9, 3);
    ImagePlus before = copy(image);
    ImagePlus expected = copy(image);
    expected.getStack().setPixels(GpuFilters.apply(image, MEDIAN).getStack().getPixels(2), 2);
    image.setSlice(2);
    GpuFilters.apply(image, MEDIAN.inPlace().currentSlice());
    assertSamePixels(image, expected);
    WindowManager.setTempCurrentImage(image);
    try {
      Undo.undo();
    } finally {
      WindowManager.setTempCurrentImage(null);
    }
    assertSamePixels(image, before);
  }

  @Test
  void aCancelledOrFailedCallLeavesTheImageIntactAndUnlocked() {
    ImagePlus image = noise(16, 32, 32, 2, 4, 1);
    ImagePlus before = copy(image);
    Options options = Options.parse(Filters.MEDIAN, "radius_z=1 in_place");
    Monitor outOfMemory =
        new Monitor() {
          @Override
          public void progress(double fraction) {
            throw new OutOfMemoryError();
          }
        };
    assertThatThrownBy(() -> ImageFilter.run(image, options, new CancelAt(0.5)))
        .isInstanceOf(CancellationException.class);
    assertRefused(() -> ImageFilter.run(image, options, outOfMemory), "Memory", "save_to");
    assertRefused(() -> GpuFilters.apply(image, MEDIAN.inPlace().device("absent")), "absent");
    assertSamePixels(image, before);
    assertThat(image.isLocked()).isFalse();
    assertThat(image.changes).isFalse();
    assertSamePixels(
        ImageFilter.run(image, options, Monitor.NONE),
        GpuFilters.apply(before, Filter.median(2, 2, 1)));
  }

  @Test
  void anInterruptCancels() {
    ImagePlus image = noise(8, 8, 8, 1);
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> GpuFilters.apply(image, MEDIAN))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void onlyAnotherThreadsLockIsInTheWay() {
    ImagePlus image = noise(8, 8, 8, 1);
    image.lock();
    for (Filter filter : List.of(MEDIAN, MEDIAN.inPlace())) {
      CompletableFuture.runAsync(
              () -> assertRefused(() -> GpuFilters.apply(image, filter), "locked"),
              work -> new Thread(work).start())
          .join();
      assertThat(GpuFilters.apply(image, filter).getWidth()).isEqualTo(8);
      assertThat(image.isLocked()).isTrue();
    }
  }

  @Test
  void refusesWhatDoesNotSuitTheImage() {
    ImagePlus grey = noise(8, 8, 8, 3);
    ImagePlus indexed = noise(24, 32, 32, 1);
    new ImageConverter(indexed).convertRGBtoIndexedColor(256);
    ImagePlus closed = noise(8, 8, 8, 2);
    closed.flush();
    assertRefused(() -> GpuFilters.apply(null, MEDIAN), "no open image");
    assertRefused(() -> GpuFilters.apply(closed, MEDIAN), "no open image");
    assertRefused(() -> GpuFilters.apply(indexed, MEDIAN), "indexed colour", "RGB Color");
    assertRefused(() -> GpuFilters.apply(grey, MEDIAN.scaled()), "not calibrated", "Properties");
    assertRefused(() -> GpuFilters.apply(grey, Filter.median(0, 0, 1).alongTime()), "along=z");
    assertRefused(
        () -> GpuFilters.apply(grey, Filter.differenceOfGaussians(1, 2).inPlace()), "in_place");
    for (double level : new double[] {-1, 0.5, 256}) {
      Filter filter = MEDIAN.constantBorder(level);
      assertRefused(() -> GpuFilters.apply(grey, filter), "0 to 255", "output=32-bit");
      assertThat(GpuFilters.apply(grey, filter.output32Bit()).getBitDepth()).isEqualTo(32);
    }
  }

  @Test
  void anOpenStackIsA3DMask() {
    ImagePlus image = noise(16, 9, 9, 4);
    ImagePlus mask = new ImagePlus("my [mask]", ImageStack.create(2, 1, 2, 32));
    mask.getStack().setVoxels(0, 0, 0, 2, 1, 2, new float[] {1, 2, 3, -1});
    Filter byTitle = Filter.parse("convolve", "mask_image=[my [mask]] normalize");
    assertRefused(() -> GpuFilters.apply(image, byTitle), "no open image has that title");
    Interpreter.batchMode = true;
    Interpreter.addBatchModeImage(mask);
    try {
      assertSamePixels(
          GpuFilters.apply(image, byTitle),
          GpuFilters.apply(image, Filter.convolve("1 2; ---; 3 -1").normalize()));
      mask.getStack().setVoxel(1, 0, 1, Double.NaN);
      assertRefused(() -> GpuFilters.apply(image, byTitle), "NaN at x=1, y=0 of plane 2");
    } finally {
      Interpreter.removeBatchModeImage(mask);
      Interpreter.batchMode = false;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "16,sigma=2",
    "24,sigma=2",
    "16,sigma_z=9",
    "24,sigma_z=1 along=t",
    "8,output=32-bit"
  })
  void aPreviewIsOnePlaneOfTheResult(int bitDepth, String typed) {
    ImagePlus image = noise(bitDepth, 14, 11, 2, 3, 2);
    image.setRoi(new OvalRoi(1, 1, 9, 9));
    Options options = Options.parse(Filters.GAUSSIAN, typed);
    ImagePlus whole = ImageFilter.run(image, options, Monitor.NONE);
    for (int n : new int[] {1, 4, 12}) {
      assertThat(ImageFilter.preview(image, options, n, Monitor.NONE).getPixels())
          .isEqualTo(whole.getStack().getPixels(n));
    }
  }

  @Test
  void rgbPreviewsAsRgb() {
    ImagePlus image = noise(24, 6, 5, 2);
    Options options = Options.parse(Filters.CONVOLVE, "mask=1 output=32-bit");
    ImageProcessor preview = ImageFilter.preview(image, options, 2, Monitor.NONE);
    for (int colour = 0; colour < 3; colour++) {
      FloatProcessor expected = image.getStack().getProcessor(2).toFloat(colour, null);
      assertThat(preview.toFloat(colour, null).getPixels()).isEqualTo(expected.getPixels());
    }
  }
}
