package gpufilters.imagej.stack;

import static gpufilters.Samples.assertRefused;
import static gpufilters.Samples.assertSamePixels;
import static gpufilters.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Border;
import gpufilters.Filter;
import gpufilters.GpuFilters;
import gpufilters.device.Jvm;
import gpufilters.device.Settings;
import gpufilters.engine.opencl.TestDevice;
import ij.CompositeImage;
import ij.IJ;
import ij.ImagePlus;
import ij.ImageStack;
import ij.gui.OvalRoi;
import ij.io.FileSaver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The result of the key virtual. */
class FilteredStackTest {
  private static ImagePlus apply(ImagePlus image, String options) {
    return GpuFilters.apply(image, Filter.parse("median", "radius=1 device=java " + options));
  }

  @Test
  void theFirstOf100000PlanesReadsOnlyThoseThatItSpans() {
    GeneratedStack source = new GeneratedStack(16, 32, 24, 100_000);
    ImagePlus result = apply(source.open(), "radius_z=2 virtual");
    assertThat(result.getStackSize()).isEqualTo(100_000);
    assertThat(result.getProcessor().getPixels())
        .isEqualTo(apply(noise(16, 32, 24, 3), "radius_z=2").getProcessor().getPixels());
    assertThat(source.reads()).startsWith(1, 1, 1, 0);
    result.setSlice(70_000);
    assertThat(Arrays.stream(source.reads()).sum()).isEqualTo(3 + 5);
  }

  @Test
  void savingReadsEachPlaneOnceAndGivesTheEagerResult(@TempDir Path folder) {
    GeneratedStack source = new GeneratedStack(16, 32, 24, 90);
    String file = folder.resolve("saved.tif").toString();
    IJ.saveAsTiff(apply(source.open(), "radius_z=2 virtual"), file);
    assertSamePixels(IJ.openImage(file), apply(noise(16, 32, 24, 90), "radius_z=2"));
    assertThat(source.reads()).containsOnly(1);
  }

  @ParameterizedTest
  @CsvSource({
    "8,1,5,1,''",
    "16,2,4,3,radius_z=1",
    "32,3,2,9,radius_z=1 along=t subtract",
    "24,1,6,1,radius_z=1 border=wrap",
    "24,1,3,2,output=32-bit",
    "16,2,3,1,slice",
    "16,1,1,1,divide"
  })
  void isTheEagerResultInAllButItsStorage(
      int bitDepth, int channels, int slices, int frames, String options) {
    ImagePlus plain = noise(bitDepth, 21, 13, channels, slices, frames);
    ImagePlus image = channels > 1 ? new CompositeImage(plain, IJ.COMPOSITE) : plain;
    image.getStack().setSliceLabel("last", image.getStackSize());
    image.setSlice(image.getStackSize());
    image.setRoi(new OvalRoi(1, 2, 15, 9));
    ImagePlus eager = apply(image, options);
    ImagePlus lazy = apply(image, options + " virtual");
    image.flush();
    assertThat(lazy.getProcessor().getPixels()).isEqualTo(eager.getProcessor().getPixels());
    assertThat(
            List.of(lazy.getCurrentSlice(), lazy.getDisplayRangeMin(), lazy.getDisplayRangeMax()))
        .containsExactly(
            eager.getCurrentSlice(), eager.getDisplayRangeMin(), eager.getDisplayRangeMax());
    assertSamePixels(lazy, eager);
    assertThat(lazy.getStack().getSliceLabel(lazy.getStackSize())).isEqualTo("last");
  }

  @Test
  void drawingAndDeletingChangeNoOtherPlane() {
    ImagePlus eager = apply(noise(8, 9, 9, 4), "");
    ImagePlus lazy = apply(noise(8, 9, 9, 4), "virtual");
    lazy.getProcessor().invert();
    lazy.getStack().deleteSlice(2);
    eager.getStack().deleteSlice(2);
    assertSamePixels(lazy, eager);
  }

  @Test
  void aPlaneThatCannotBeMadeSaysWhyAndIsNotShown() {
    GeneratedStack source = new GeneratedStack(8, 9, 9, 20).failingAt(11);
    ImagePlus lazy = apply(source.open(), "radius_z=1 virtual");
    lazy.setSlice(4);
    assertRefused(() -> lazy.setSlice(10), "Plane 10 of the virtual result", "Plane 11", "is gone");
    assertThat(lazy.getCurrentSlice()).isEqualTo(4);
    source.failingAt(0);
    assertSamePixels(lazy, apply(noise(8, 9, 9, 20), "radius_z=1"));
  }

  @Test
  void outlivesItsClosedSourceButNotThatOnesFile(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("source.tif");
    IJ.saveAsTiff(noise(16, 9, 9, 6), file.toString());
    ImagePlus source = IJ.openVirtual(file.toString());
    ImagePlus lazy = apply(source, "virtual");
    source.close();
    source.flush();
    assertThat(lazy.getStack().getPixels(4))
        .isEqualTo(apply(noise(16, 9, 9, 6), "").getStack().getPixels(4));
    byte[] before = Files.readAllBytes(file);
    IJ.redirectErrorMessages();
    assertThat(new FileSaver(lazy).saveAsTiffStack(file.toString())).isFalse();
    assertThat(file).hasBinaryContent(before);
    Files.delete(file);
    assertRefused(() -> lazy.getStack().getPixels(6), "moved or deleted");
  }

  /** Five times the heap passes through the cache. */
  @Test
  void theCacheIsBounded(@TempDir Path cache) {
    assertThat(Jvm.running(FilteredStackTest.class, cache, "-Xmx48m").output())
        .contains("500 planes");
  }

  public static void main(String[] arguments) {
    ImageStack lazy =
        GpuFilters.apply(
                new GeneratedStack(16, 512, 512, 500).open(),
                Filter.maximum(0).device("java").virtual())
            .getStack();
    System.out.println(
        IntStream.rangeClosed(1, lazy.size())
                .mapToObj(lazy::getPixels)
                .filter(short[].class::isInstance)
                .count()
            + " planes");
  }

  /** The outer job holds the whole budget while it waits for the inner one's planes. */
  @Tag("system")
  @Test
  void aVirtualResultCanBeFilteredOnTheSameDevice() {
    ImagePlus image = noise(16, 700, 600, 6);
    Filter wrapped = Filter.box(1, 1, 1).border(Border.WRAP);
    Settings.setMemoryBudget(1 << 20);
    try {
      ImagePlus lazy = GpuFilters.apply(image, wrapped.device(TestDevice.KEY).virtual());
      assertSamePixels(
          GpuFilters.apply(lazy, wrapped.device(TestDevice.KEY)),
          GpuFilters.apply(image, Filter.chain(wrapped, wrapped).device("java")));
    } finally {
      Settings.setMemoryBudget(0);
    }
  }
}
