package gpufilters.imagej.stack;

import static gpufilters.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Filter;
import gpufilters.GpuFilters;
import gpufilters.image.Axis;
import gpufilters.image.Pixels;
import gpufilters.image.Region;
import ij.ImagePlus;
import ij.ImageStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A stack several times the size of the heap streams through, and the JVM then ends by itself. */
class SmallHeapTest {
  private static final int STRIP = 40;

  @ParameterizedTest
  @CsvSource({"500, 250, 1, false", "1200, 24, 3, true"})
  void streamsInItsOwnJvm(
      String side, String planes, String mostReads, boolean isSlowed, @TempDir Path folder)
      throws IOException, InterruptedException {
    Path log = folder.resolve("log");
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx48m",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName(),
                folder.resolve("result").toString(),
                side,
                planes,
                mostReads)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(child.waitFor(5, TimeUnit.MINUTES)).as("the JVM ended").isTrue();
      assertThat(child.exitValue()).as(Files.readString(log)).isZero();
      assertThat(Files.readString(log).contains("Memory is short")).isEqualTo(isSlowed);
    } finally {
      child.destroyForcibly();
    }
  }

  /**
   * Takes a folder, the side of a 16-bit plane, the number of planes and how often each may be
   * read.
   */
  public static void main(String[] args) {
    int side = Integer.parseInt(args[1]);
    int planes = Integer.parseInt(args[2]);
    Filter blur = Filter.gaussian(1, 1, 1).device("java");
    GeneratedStack stack = new GeneratedStack(16, side, side, planes);
    ImagePlus image = stack.open();
    assertRefused(() -> GpuFilters.apply(image, blur), "save_to");

    ImagePlus saved = GpuFilters.apply(image, blur.saveTo(Path.of(args[0])));

    assertThat(Arrays.stream(stack.reads())).allMatch(reads -> reads <= Integer.parseInt(args[3]));
    assertThat(saved.getStackSize()).isEqualTo(planes);
    // Thirteen planes hold the halo of their middle one, and of the stack's last.
    for (int first : new int[] {planes / 8, planes - 12}) {
      ImageStack part = new ImageStack(STRIP, side);
      for (int n = first; n <= first + 12; n++) {
        part.addSlice(null, strip(stack, n, STRIP));
      }
      int offset = first + 12 == planes ? 12 : 6;
      ImagePlus expected = GpuFilters.apply(new ImagePlus("", part), blur);
      assertThat(strip(saved.getStack(), first + offset, STRIP / 2))
          .isEqualTo(strip(expected.getStack(), offset + 1, STRIP / 2));
    }
  }

  /** The first columns of a plane. Thirteen whole ones would not fit. */
  private static Object strip(ImageStack stack, int n, int columns) {
    Region box = Region.ofSize(columns, stack.getHeight(), 1);
    Region whole = box.withSize(Axis.X, stack.getWidth());
    return Pixels.crop(stack.getProcessor(n).getPixels(), whole, box);
  }
}
