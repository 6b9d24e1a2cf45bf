package gpufilters.device;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.engine.Monitor;
import gpufilters.filters.Filters;
import gpufilters.filters.Recipe;
import gpufilters.image.Block;
import gpufilters.image.Image;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.installed.Command;
import gpufilters.options.Options;
import gpufilters.run.FilteredImage;
import java.nio.file.Path;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A window whose smallest tile takes about 86 MB, on the Java engine. */
class WideWindowTest {
  private static final Region IMAGE = Region.ofSize(6000, 6000, 1);
  private static final short LEVEL = 1000;

  @TempDir private Path cache;

  @Test
  void takesMoreThanHalfTheHeapAndSaysSo() {
    assertThat(inHeap("150m").output()).contains("Memory is short", "360000 right");
  }

  @Test
  void namesTheFixIfEvenAllOfItIsTooLittle() {
    assertThat(inHeap("48m").run().err()).contains("smallest tile", "more memory");
  }

  private Command inHeap(String size) {
    return Jvm.running(WideWindowTest.class, cache, "-Xmx" + size, "-XX:+UseG1GC");
  }

  public static void main(String[] arguments) {
    FilteredImage blurred =
        new FilteredImage(
            new Flat(),
            new Recipe(Options.parse(Filters.GAUSSIAN, "sigma=600 device=java")),
            Monitor.NONE);
    LongAdder right = new LongAdder();
    Sink counter =
        block -> {
          for (int i = 0; i < block.bounds().voxels(); i++) {
            right.add(block.get(i) == LEVEL ? 1 : 0);
          }
        };
    blurred.copy(
        blurred.graph(),
        new Region(2700, 2700, 0, 600, 600, 1),
        counter,
        Monitor.noticing(System.out::println));
    System.out.println(right + " right");
  }

  private static final class Flat implements Image {
    @Override
    public PixelType type() {
      return PixelType.UINT16;
    }

    @Override
    public Region bounds() {
      return IMAGE;
    }

    @Override
    public void read(Block block) {
      for (int i = 0; i < block.bounds().voxels(); i++) {
        block.set(i, LEVEL);
      }
    }
  }
}
