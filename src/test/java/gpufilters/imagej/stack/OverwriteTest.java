package gpufilters.imagej.stack;

import static gpufilters.Samples.assertSamePixels;
import static gpufilters.Samples.copy;
import static gpufilters.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.engine.Monitor;
import gpufilters.engine.opencl.TestDevice;
import gpufilters.filters.Filters;
import gpufilters.options.Options;
import ij.ImagePlus;
import ij.gui.OvalRoi;
import ij.gui.Roi;
import java.awt.Rectangle;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Planes of many tiles are overwritten while other tiles still read them. */
class OverwriteTest {
  private static final Rectangle ALL = new Rectangle(1500, 1400);

  private static Options chain(String steps, String device) {
    return Options.parse(Filters.CHAIN, "steps=[" + steps + "] device=" + device);
  }

  @Tag("system")
  @ParameterizedTest
  @CsvSource({
    "32, gaussian sigma=3",
    "16, maximum radius=9",
    "8, box radius=70",
    "24, box radius=3",
    "24, background rolling=4"
  })
  void givesThePixelsOfANewImage(int bitDepth, String steps) {
    for (String device : List.of("java", TestDevice.KEY)) {
      ImagePlus image = noise(bitDepth, ALL.width, ALL.height, 2);
      ImagePlus expected = ImageFilter.run(image, chain(steps, device), Monitor.NONE);
      new Overwrite(image, ALL, null, chain(steps, device)).run(Monitor.NONE);
      assertSamePixels(image, expected);
    }
  }

  @Tag("system")
  @ParameterizedTest
  @CsvSource({"16, 1, 150, 1", "24, 1, 70, 1", "32, 2, 1, 60"})
  void aVolumeIsFinishedOnceBegun(int bitDepth, int channels, int slices, int frames) {
    Rectangle all = new Rectangle(300, 260);
    for (String device : List.of("java", TestDevice.KEY)) {
      ImagePlus image = noise(bitDepth, all.width, all.height, channels * slices * frames);
      image.setDimensions(channels, slices, frames);
      Options blur = chain("gaussian sigma=1 sigma_z=1", device);
      ImagePlus expected = ImageFilter.run(image, blur, Monitor.NONE);
      Overwrite job = new Overwrite(image, all, null, blur);
      assertThatThrownBy(() -> job.runWhole(Monitor.of(share -> {}, () -> true, notice -> {})))
          .isInstanceOf(CancellationException.class);
      assertThat(job.hasChanged()).isFalse();

      Thread caller = Thread.currentThread();
      job.runWhole(Monitor.of(share -> interruptIfChanged(caller, job), () -> false, text -> {}));
      assertThat(Thread.interrupted()).isTrue();
      assertSamePixels(image, expected);
    }
  }

  private static void interruptIfChanged(Thread caller, Overwrite job) {
    if (job.hasChanged()) {
      caller.interrupt();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 24})
  void writesOnlyWithinASelection(int bitDepth) {
    for (Roi selection : List.of(new Roi(40, 30, 1300, 1200), new OvalRoi(9, 20, 1400, 1300))) {
      ImagePlus image = noise(bitDepth, ALL.width, ALL.height, 2);
      image.setRoi(selection);
      ImagePlus expected = ImageFilter.run(image, chain("box", "java"), Monitor.NONE);
      new Overwrite(image, selection.getBounds(), selection.getMask(), chain("box", "java"))
          .run(Monitor.NONE);
      assertSamePixels(image, expected);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStoppedJobLeavesWholePlanesOrCanRunAgain(boolean goesOn) {
    ImagePlus image = noise(16, ALL.width, ALL.height, 40);
    ImagePlus before = copy(image);
    ImagePlus filtered = ImageFilter.run(image, chain("box", "java"), Monitor.NONE);
    Overwrite job = new Overwrite(image, ALL, null, chain("box", "java"));
    AtomicBoolean stops = new AtomicBoolean();
    Monitor stopping =
        Monitor.of(share -> stops.compareAndSet(false, share > 0.085), stops::get, notice -> {});
    assertThatThrownBy(() -> job.run(stopping)).isInstanceOf(CancellationException.class);
    assertThat(List.of(job.hasChanged(0), job.hasChanged(39))).containsExactly(true, false);

    if (goesOn) {
      job.run(Monitor.NONE);
    } else {
      job.completeStartedPlanes();
    }
    for (int plane = 0; plane < image.getStackSize(); plane++) {
      ImagePlus expected = goesOn || job.hasChanged(plane) ? filtered : before;
      assertThat((short[]) image.getStack().getPixels(plane + 1))
          .isEqualTo(expected.getStack().getPixels(plane + 1));
    }
  }
}
