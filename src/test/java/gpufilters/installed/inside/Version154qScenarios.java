package gpufilters.installed.inside;

import ij.ImagePlus;
import ij.ImageStack;
import ij.plugin.Filters3D;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** accelerate_builtins on ImageJ 1.54q or later, whose 3D rank filters changed. */
public class Version154qScenarios extends BothWays {
  @ParameterizedTest
  @CsvSource({
    "16, 1, 6, 2, '', true",
    "16, 2, 1, 6, '', true",
    "16, 2, 1, 2, '', false",
    "8, 1, 1, 6, '', true",
    "32, 2, 6, 2, '', true",
    "16, 2, 6, 2, singlechannel, false",
    "16, 2, 6, 2, singleframe, false",
    "16, 1, 6, 1, singleframe singlechannel, true"
  })
  void eachFrameIsFilteredAlone(
      int bitDepth, int channels, int slices, int frames, String switches, boolean taken) {
    assertSameBothWays(
        () -> {
          ImagePlus image = NoisyDiscs.hyperstack(bitDepth, 110, 100, channels, slices, frames);
          image.setPosition(channels, 1, frames);
          return image;
        },
        "Median 3D...",
        "x=1 y=1 z=1 " + switches,
        taken,
        "auto");
  }

  /** What the stand-in for 1.54q does once its dialog has closed. */
  public static final class Filters3DBody {
    private Filters3DBody() {}

    public static void run(
        ImagePlus image,
        int filter,
        float x,
        float y,
        float z,
        boolean allChannels,
        boolean allFrames) {
      int channels = image.getNChannels();
      int depth =
          image.getStackSize() == image.getNFrames() ? image.getNFrames() : image.getNSlices();
      ImageStack from = image.getStack();
      ImageStack to =
          ImageStack.create(from.getWidth(), from.getHeight(), from.size(), from.getBitDepth());
      for (int volume = 0; volume < from.size() / depth; volume++) {
        int first = 1 + volume / channels * channels * depth + volume % channels;
        ImageStack planes = new ImageStack(from.getWidth(), from.getHeight());
        for (int i = 0; i < depth; i++) {
          planes.addSlice(null, from.getPixels(first + i * channels));
        }
        if ((allChannels || volume % channels + 1 == image.getC())
            && (allFrames || volume / channels + 1 == image.getT())) {
          planes = Filters3D.filter(planes, filter, x, y, z);
        }
        for (int i = 0; i < depth; i++) {
          to.setPixels(planes.getPixels(i + 1), first + i * channels);
        }
      }
      image.setStack(to);
    }
  }
}
