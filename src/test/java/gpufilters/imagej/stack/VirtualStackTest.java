package gpufilters.imagej.stack;

import static gpufilters.Samples.assertRefused;
import static gpufilters.Samples.assertSamePixels;
import static gpufilters.Samples.eachPlane;
import static gpufilters.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.Filter;
import gpufilters.GpuFilters;
import gpufilters.engine.Monitor;
import gpufilters.filters.Filters;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import ij.IJ;
import ij.ImagePlus;
import ij.gui.OvalRoi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentSkipListSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Virtual stacks as input, and save_to as output. */
class VirtualStackTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"8,0", "16,2", "32,1", "24,0", "24,2"})
  void readsEachPlaneOnceAndSavesTheSamePixels(int bitDepth, int radiusZ) {
    Filter filter = Filter.box(1, 1, radiusZ);
    ImagePlus inMemory = noise(bitDepth, 17, 13, 9);
    GeneratedStack stack = new GeneratedStack(bitDepth, 17, 13, 9);
    ImagePlus virtual = stack.open();
    inMemory.setRoi(new OvalRoi(2, 2, 9, 9));
    virtual.setRoi(new OvalRoi(2, 2, 9, 9));
    ImagePlus expected = GpuFilters.apply(inMemory, filter);
    assertSamePixels(GpuFilters.apply(virtual, filter), expected);
    assertThat(stack.reads()).containsOnly(1);

    ImagePlus saved = GpuFilters.apply(virtual, filter.saveTo(folder.resolve("new [1]/a b")));
    assertThat(stack.reads()).containsOnly(2);
    assertThat(saved.getStack().isVirtual()).isTrue();
    assertSamePixels(saved, bitDepth == 24 ? opaque(expected) : expected);
  }

  /** A TIFF has no alpha. */
  private static ImagePlus opaque(ImagePlus rgb) {
    return eachPlane(
        rgb, plane -> Arrays.setAll((int[]) plane.getPixels(), i -> plane.get(i) | 0xff000000));
  }

  @Test
  void filesAreNumberedInStackOrderAndCalibrated() {
    ImagePlus image = noise(16, 7, 5, 2, 3, 2);
    image.getCalibration().pixelWidth = 0.25;
    image.getCalibration().setUnit("micron");
    image.getCalibration().setSigned16BitCalibration();
    ImagePlus expected = GpuFilters.apply(image, Filter.median(1, 1, 1));
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("ar-EG"));
    try {
      assertSamePixels(GpuFilters.apply(image, Filter.median(1, 1, 1).saveTo(folder)), expected);
    } finally {
      Locale.setDefault(before);
    }
    assertThat(folder.toFile().list()).hasSize(12).contains("plane-0001.tif", "plane-0012.tif");
    ImagePlus tenth = IJ.openImage(folder.resolve("plane-0010.tif").toString());
    assertThat(tenth.getProcessor().getPixels()).isEqualTo(expected.getStack().getPixels(10));
    assertThat(tenth.getCalibration().pixelWidth).isEqualTo(0.25);
    assertThat(tenth.getCalibration().isSigned16Bit()).isTrue();
    assertThat(tenth.getInfoProperty()).isEqualTo("c:2/2 z:2/3 t:2/2");
  }

  @Test
  void aFolderInUseIsLeftAlone() throws IOException {
    Path mine = Files.writeString(folder.resolve("plane-0001.tif"), "mine");
    ImagePlus image = noise(8, 5, 5, 2);
    assertRefused(() -> GpuFilters.apply(image, Filter.box(1).saveTo(folder)), "new or empty");
    assertRefused(() -> GpuFilters.apply(image, Filter.box(1).saveTo(mine)), "new or empty");
    assertRefused(
        () -> GpuFilters.apply(image, Filter.box(1).saveTo(mine.resolve("in"))), "Cannot write");
    assertThat(mine).hasContent("mine");
  }

  @Test
  void aFailureOrCancelLeavesNothing() {
    Path made = folder.resolve("made");
    ImagePlus broken = new GeneratedStack(8, 5, 5, 6).failingAt(6).open();
    broken.setDimensions(2, 3, 1);
    assertRefused(
        () -> GpuFilters.apply(broken, Filter.box(1, 1, 1).saveTo(made)), "Plane 6", "is gone");
    assertThat(made).doesNotExist();

    Options options =
        Options.parse(Filters.BOX, "radius_z=1").with(Keys.SAVE_TO, folder.toString());
    assertThatThrownBy(() -> ImageFilter.run(noise(8, 5, 5, 4, 3, 1), options, new CancelAt(0.7)))
        .isInstanceOf(CancellationException.class);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void nothingLooksFinishedUntilEverythingIs() {
    Options options = Options.parse(Filters.BOX, "").with(Keys.SAVE_TO, folder.toString());
    ImagePlus image = noise(8, 5, 5, 2, 3, 1);
    Set<String> seen = new ConcurrentSkipListSet<>();
    Monitor watcher =
        Monitor.of(
            fraction -> seen.addAll(List.of(folder.toFile().list())), () -> false, notice -> {});
    ImageFilter.run(image, options.with(Keys.RADIUS_Z, 1.0), watcher);
    assertThat(seen)
        .containsOnly("plane-0001.tif.part", "plane-0003.tif.part", "plane-0005.tif.part");
  }

  @Test
  void inPlaceIsRefusedForOnePlaneToo() {
    ImagePlus virtual = new GeneratedStack(8, 5, 5, 3).open();
    assertRefused(
        () -> GpuFilters.apply(virtual, Filter.box(1).inPlace().currentSlice()),
        "virtual",
        "save_to");
  }

  @Test
  void cancellingStopsTheReading() {
    GeneratedStack stack = new GeneratedStack(8, 5, 5, 50);
    Monitor afterThree =
        new Monitor() {
          @Override
          public boolean isCancelled() {
            return stack.reads()[2] > 0;
          }
        };
    ImagePlus image = stack.open();
    Options options = Options.parse(Filters.BOX, "radius_z=20");
    assertThatThrownBy(() -> ImageFilter.run(image, options, afterThree))
        .isInstanceOf(CancellationException.class);
    assertThat(Arrays.stream(stack.reads()).sum()).isLessThan(25);
  }

  @Test
  void refusesBeforeAnyWorkWhatCannotFit() {
    GeneratedStack stack = new GeneratedStack(16, 2048, 2048, 2_000_000);
    ImagePlus terabytes = stack.open();
    assertRefused(() -> GpuFilters.apply(terabytes, Filter.box(1)), "MB of memory", "save_to");
    assertRefused(() -> GpuFilters.apply(terabytes, Filter.box(1).inPlace()), "virtual", "save_to");
    assertThat(Arrays.stream(stack.reads()).sum()).isZero();
  }
}
