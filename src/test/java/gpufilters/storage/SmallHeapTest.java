package gpufilters.storage;

import static gpufilters.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Filter;
import gpufilters.GpuFilters;
import ij.ImagePlus;
import ij.ImageStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stack several times the size of the heap streams through, and the JVM then ends by itself. */
class SmallHeapTest {
  @Test
  void streamsInItsOwnJvm(@TempDir Path folder) throws IOException, InterruptedException {
    Path log = folder.resolve("log");
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx48m",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName(),
                folder.resolve("result").toString(),
                "500",
                "250",
                "java")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(child.waitFor(5, TimeUnit.MINUTES)).as("the JVM ended").isTrue();
      assertThat(child.exitValue()).as(Files.readString(log)).isZero();
    } finally {
      child.destroyForcibly();
    }
  }

  /** Takes a folder, the side of a 16-bit plane, the number of planes and a device. */
  public static void main(String[] args) {
    int side = Integer.parseInt(args[1]);
    int planes = Integer.parseInt(args[2]);
    Filter blur = Filter.gaussian(1, 1, 1).device(args[3]);
    GeneratedStack stack = new GeneratedStack(16, side, side, planes);
    ImagePlus image = stack.open();
    assertRefused(() -> GpuFilters.apply(image, blur), "save_to");

    ImagePlus saved = GpuFilters.apply(image, blur.saveTo(Path.of(args[0])));

    assertThat(stack.reads()).containsOnly(1);
    assertThat(saved.getStackSize()).isEqualTo(planes);
    // Thirteen planes hold the halo of their middle one, and of the stack's last.
    for (int first : new int[] {planes / 2, planes - 12}) {
      ImageStack part = new ImageStack(side, side);
      for (int n = first; n <= first + 12; n++) {
        part.addSlice(null, stack.getProcessor(n).getPixelsCopy());
      }
      int offset = first + 12 == planes ? 12 : 6;
      ImagePlus expected = GpuFilters.apply(new ImagePlus("", part), blur);
      assertThat(saved.getStack().getPixels(first + offset))
          .isEqualTo(expected.getStack().getPixels(offset + 1));
    }
  }
}
