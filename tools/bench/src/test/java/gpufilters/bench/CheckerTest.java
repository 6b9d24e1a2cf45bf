package gpufilters.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import gpufilters.FilterException;
import gpufilters.benchmark.Comparison;
import gpufilters.benchmark.ImageJFilters;
import gpufilters.benchmark.Scene;
import gpufilters.benchmark.TimedStep;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import ij.ImagePlus;
import ij.ImageStack;
import ij.process.StackStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckerTest {
  private static final List<TimedStep> MEDIAN = Case.steps("median radius=2");

  private final ImagePlus image = Scene.NOISE.image(Region.ofSize(41, 37, 3), PixelType.UINT16);

  @ParameterizedTest
  @CsvSource({
    "gaussian sigma=2, UINT16, 3",
    "gaussian sigma=13, FLOAT32, 1",
    "gaussian sigma=1 sigma_z=1, UINT16, 24",
    "box radius=10 shape=disc, UINT16, 1",
    "box radius=10 shape=disc, FLOAT32, 1",
    "convolve side=15, FLOAT32, 1",
    "convolve side=5, FLOAT32, 2",
    "median radius=1, UINT8, 40",
    "median radius=2 radius_z=2, UINT16, 7",
    "mean radius=5, UINT16, 2",
    "mean radius=2 radius_z=1, UINT8, 4",
    "variance radius=5, UINT8, 2",
    "variance radius=1, UINT16, 2",
    "variance radius=2 radius_z=2, UINT16, 5",
    "opening radius=5, UINT16, 2",
    "opening radius=2 radius_z=1, UINT16, 5",
    "closing radius=5, FLOAT32, 1",
    "closing radius=2 radius_z=1, UINT8, 5",
    "tophat radius=15, UINT16, 1",
    "outliers radius=5, UINT16, 2",
    "edges, UINT16, 2",
    "background rolling=10, UINT16, 2",
    "background rolling=17, FLOAT32, 1",
    "background rolling=50, UINT16, 1",
    "median radius=1; gaussian sigma=10 subtract; median radius=1, UINT16, 2"
  })
  void theOracleAgreesWithImageJ(String text, PixelType type, int depth) {
    List<TimedStep> steps = Case.steps(text);
    ImagePlus input = Scene.NOISE.image(Region.ofSize(301, 211, depth), type);
    SpotChecks samples = new SpotChecks(input, steps);

    ImagePlus output = ImageJCommands.apply(input, steps);

    samples.check(output);

    assertThatThrownBy(() -> samples.check(input)).isInstanceOf(FilterException.class);
    double corner = output.getStack().getVoxel(0, 0, 0);
    output.getStack().setVoxel(0, 0, 0, corner > 0 ? corner - 1 : corner + 1);
    assertThatThrownBy(() -> samples.check(output)).hasMessageContaining("Pixel 0, 0, 0");
  }

  /** A blur only raises a quadratic, and leaves its derivatives as they are. */
  @ParameterizedTest
  @CsvSource({
    "log sigma=2, 12",
    "log sigma=2 sigma_z=1, 26",
    "gradient sigma=2, 3.60555",
    "hessian sigma=2, 11",
    "hessian sigma=2 sigma_z=1, 14"
  })
  void theOracleFindsTheDerivativesOfAQuadratic(String text, float expected) {
    TrueDerivatives derivatives =
        new TrueDerivatives(
            new TimedStep(text), (x, y, z) -> x * x + 3 * x * y + 5 * y * y + 7 * z * z);

    assertThat(derivatives.at(1, 0, 0)).isCloseTo(expected, within(1e-4f));
  }

  @ParameterizedTest
  @ValueSource(strings = {"log sigma=2", "gradient sigma=2", "hessian sigma=1 sigma_z=1"})
  void aDerivativeMayBeOffByAThousandthOfTheLargestAndNoMore(String text) {
    List<TimedStep> steps = Case.steps(text);
    SpotChecks samples = new SpotChecks(image, steps);
    ImagePlus output = new Ours.Call(steps, "java").apply(image);
    StackStatistics range = new StackStatistics(output);
    double largest = Math.max(-range.min, range.max);
    double corner = output.getStack().getVoxel(0, 0, 0);

    output.getStack().setVoxel(0, 0, 0, corner + 2e-4 * largest);
    samples.check(output);

    for (double wrong : new double[] {corner + 1.2e-3 * largest, Double.NaN}) {
      output.getStack().setVoxel(0, 0, 0, wrong);
      assertThatThrownBy(() -> samples.check(output)).hasMessageContaining("the oracle has");
    }
    assertThatThrownBy(() -> samples.check(image)).hasMessageContaining("should be 32-bit");
  }

  @ParameterizedTest
  @CsvSource({
    "edges; median radius=1, UINT16, in chains",
    "opening radius=2 subtract, UINT16, with subtract",
    "variance radius=2, FLOAT32, 8 or 16 bits"
  })
  void aCaseThatCannotBeCheckedIsRefused(String text, PixelType type, String reason) {
    Case.Input input = new Case.Input(Region.PIXEL, type, Scene.NOISE);

    assertThatThrownBy(() -> new Case("a", Case.steps(text), input, 0, List.of()))
        .hasMessageContaining(reason);
  }

  @Test
  void theOracleSubtractsAMedianThroughTime() {
    ImageStack stack = new ImageStack(1, 1);
    for (short value : new short[] {5, 1, 9, 3}) {
      stack.addSlice(null, new short[] {value});
    }
    List<TimedStep> steps = Case.steps("median shape=square radius=0 radius_z=1 subtract");

    float[] pixels = new SpotOracle(new ImagePlus("", stack), steps).pixels(Region.ofSize(1, 1, 4));

    assertThat(pixels).containsExactly(0, 0, 6, 0);
  }

  @Test
  void aMaskIn3DMayBeOneLevelOffAndNoMore() {
    List<TimedStep> steps = Case.steps("convolve side=5 side_z=3");
    SpotChecks samples = new SpotChecks(image, steps);
    ImagePlus output = new Ours.Call(steps, "java").apply(image);
    double corner = output.getStack().getVoxel(0, 0, 0);

    assertThat(steps.get(0).weights()).hasSize(75);
    output.getStack().setVoxel(0, 0, 0, corner + 1);
    samples.check(output);

    output.getStack().setVoxel(0, 0, 0, corner + 2);
    assertThatThrownBy(() -> samples.check(output)).hasMessageContaining("Pixel 0, 0, 0");
  }

  @Test
  void oneLevelOffInAnyPixelDiffersFromImageJ() {
    Checker checker = new Checker(image, MEDIAN, ImageJFilters.apply(image, MEDIAN));
    checker.check(ImageJFilters.apply(image, MEDIAN));

    assertThatThrownBy(() -> checker.check(offByOne(7, 9, 1)))
        .isInstanceOf(FilterException.class)
        .hasMessageContaining("Pixel 7, 9, 1");
  }

  @ParameterizedTest
  @CsvSource({"0, 0, 0", "40, 0, 2", "0, 36, 1", "20, 0, 0", "40, 36, 2", "7, 36, 2"})
  void withoutImageJAWrongCornerOrEdgeIsCaught(int x, int y, int z) {
    Checker checker = new Checker(image, MEDIAN, null);

    assertThatThrownBy(() -> checker.check(offByOne(x, y, z))).hasMessageContaining("the oracle");
  }

  @Test
  void withoutImageJLaterRunsMustEqualTheFirst() {
    Checker checker = new Checker(image, MEDIAN, null);
    checker.check(ImageJFilters.apply(image, MEDIAN));

    assertThatThrownBy(() -> checker.check(offByOne(7, 9, 1))).hasMessageContaining("first run");
  }

  @Test
  void floatSumsMayDifferByAMillionthAndNoMore() {
    Comparison sums = new Comparison(Case.steps("box radius=1"), "the reference");
    Region pixel = Region.ofSize(1, 1, 1);
    float[] expected = {1000};

    sums.check(single(1000.0009f), pixel, expected);

    for (float wrong : new float[] {1000.002f, Float.NaN}) {
      assertThatThrownBy(() -> sums.check(single(wrong), pixel, expected))
          .isInstanceOf(FilterException.class);
    }
    Comparison medians = new Comparison(MEDIAN, "the reference");
    assertThatThrownBy(() -> medians.check(single(Math.nextUp(1000f)), pixel, expected))
        .isInstanceOf(FilterException.class);
  }

  @Test
  void samplesOfAHugeVolumeCrossItWhereOffsetsOverflow() {
    // Voxel 2^31 is at 1648, 1741, 536, and voxel 2^32 at 1296, 1483, 1073.
    assertThat(SpotChecks.boxes(Region.ofSize(2000, 2000, 1100), true))
        .contains(
            new Region(0, 1741, 536, 2000, 1, 1),
            new Region(0, 1483, 1073, 2000, 1, 1),
            new Region(1296, 0, 1073, 1, 2000, 1),
            new Region(1296, 1483, 0, 1, 1, 1100));
  }

  private ImagePlus offByOne(int x, int y, int z) {
    ImagePlus output = ImageJFilters.apply(image, MEDIAN);
    output.getStack().setVoxel(x, y, z, output.getStack().getVoxel(x, y, z) + 1);
    return output;
  }

  private static ImageStack single(float value) {
    ImageStack stack = new ImageStack(1, 1);
    stack.addSlice(null, new float[] {value});
    return stack;
  }
}
