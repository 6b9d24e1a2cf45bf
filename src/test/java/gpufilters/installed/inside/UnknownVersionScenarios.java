package gpufilters.installed.inside;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** accelerate_builtins on a later ImageJ that has changed its medians and its 3D Gaussian. */
public class UnknownVersionScenarios extends BothWays {
  @Test
  void theSampleHasTheImagesInvertedLut() {
    assertSameBothWays(
        changed(() -> NoisyDiscs.plane(8, 300, 290), image -> image.getProcessor().invertLut()),
        "Subtract Background...",
        "rolling=12",
        true,
        "auto");
  }

  @ParameterizedTest
  @CsvSource({
    "Median..., radius=2 stack, false",
    "Median 3D..., x=1 y=1 z=1, false",
    "Gaussian Blur 3D..., x=1 y=1 z=1, false",
    "Subtract Background..., rolling=12 stack, true",
    "Smooth, stack, true",
    "Maximum..., radius=2 stack, true",
    "Maximum 3D..., x=1 y=1 z=1, true",
    "Gaussian Blur..., sigma=2 stack, true",
    "Unsharp Mask..., radius=2 mask=0.6 stack, true",
    "Convolve..., text1=[1 2 1 0 4 0 1 2 3] normalize stack, true"
  })
  void onlyWhatStillAgreesIsTaken(String command, String options, boolean taken) {
    for (int bitDepth : new int[] {8, 16, 24}) {
      assertSameBothWays(
          () -> NoisyDiscs.hyperstack(bitDepth, 300, 290, 1, 2, 1),
          command,
          options,
          taken,
          "auto");
    }
  }
}
