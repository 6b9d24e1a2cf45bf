package gpufilters.device;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.filter.Operation;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.image.Source;
import gpufilters.installed.Command;
import gpufilters.options.FilterKind;
import gpufilters.options.Options;
import gpufilters.options.Recipe;
import java.nio.Buffer;
import java.nio.ShortBuffer;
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
    Operation blur =
        Recipe.of(Options.parse(FilterKind.GAUSSIAN, "sigma=600"))
            .lower(IMAGE, PixelType.UINT16, false, null)
            .operation();
    LongAdder right = new LongAdder();
    Sink counter =
        (volume, region, pixels) -> {
          for (long i = 0; i < region.voxels(); i++) {
            right.add(((ShortBuffer) pixels).get() == LEVEL ? 1 : 0);
          }
        };
    Monitor printer =
        new Monitor() {
          @Override
          public void notice(String message) {
            System.out.println(message);
          }
        };
    Job job = new Job(blur, new Flat(), counter, printer);
    Dispatcher.run(job.within(0, new Region(2700, 2700, 0, 600, 600, 1)), "java");
    System.out.println(right + " right");
  }

  private static final class Flat implements Source {
    @Override
    public PixelType type() {
      return PixelType.UINT16;
    }

    @Override
    public Region bounds() {
      return IMAGE;
    }

    @Override
    public int volumes() {
      return 1;
    }

    @Override
    public void read(int volume, Region region, Buffer pixels) {
      for (long i = 0; i < region.voxels(); i++) {
        ((ShortBuffer) pixels).put(LEVEL);
      }
    }
  }
}
