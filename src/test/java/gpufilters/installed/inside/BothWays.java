package gpufilters.installed.inside;

import static gpufilters.installed.inside.NoisyDiscs.pixels;
import static org.assertj.core.api.Assertions.assertThat;

import ij.IJ;
import ij.ImagePlus;
import ij.Undo;
import ij.process.ColorProcessor;
import ij.process.ImageProcessor;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;

/** The base of tests that run ImageJ's commands with accelerate_builtins off and on. */
abstract class BothWays extends InImageJ {
  @AfterEach
  void switchOff() {
    accelerate(false, "auto");
  }

  static void assertSameBothWays(
      Supplier<ImagePlus> input, String command, String options, boolean taken, String device) {
    accelerate(false, device);
    List<String> expected = statesAfter(input.get(), command, options);
    accelerate(true, device);
    long before = count();
    ImagePlus image = input.get();
    String what = command + " " + options + " on " + image + " with " + image.getRoi();
    assertThat(statesAfter(image, command, options)).as(what).isEqualTo(expected);
    assertThat(count() > before).as("whether we took " + what).isEqualTo(taken);
  }

  /** The image after the command and after Undo, and the Log. */
  private static List<String> statesAfter(ImagePlus image, String command, String options) {
    Undo.reset();
    IJ.log("\\Clear");
    IJ.run(image, command, options);
    String filtered = state(image);
    IJ.run(image, "Undo", "");
    return List.of(filtered, state(image), String.valueOf(IJ.getLog()));
  }

  private static String state(ImagePlus image) {
    ImageProcessor plane = image.getProcessor();
    return Arrays.deepToString(
        new Object[] {
          pixels(image),
          image.getDimensions(),
          image.getCurrentSlice(),
          image.getTitle(),
          image.getInfoProperty(),
          image.getRoi(),
          image.changes,
          image.isLocked(),
          plane.getMin(),
          plane.getMax(),
          plane.getMinThreshold(),
          image.getLuts(),
          image.getCalibration(),
          image.getStack().getSliceLabel(1),
          image.getStack().getProcessor(1).getMax(),
          Arrays.hashCode((int[]) new ColorProcessor(image.getImage()).getPixels())
        });
  }

  static Supplier<ImagePlus> changed(Supplier<ImagePlus> original, Consumer<ImagePlus> change) {
    return () -> {
      ImagePlus image = original.get();
      change.accept(image);
      return image;
    };
  }

  static void accelerate(boolean on, String device) {
    IJ.run("GPU Filters Options...", "accelerate_builtins=" + on + " device=" + device);
  }

  static long count() {
    return Long.parseLong(
        IJ.runMacro("return call('gpufilters.imagej.builtin.Acceleration.count');"));
  }
}
