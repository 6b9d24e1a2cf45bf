package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.cli.image.Channel;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.run.Format;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Region;
import ij.CompositeImage;
import ij.ImagePlus;
import ij.io.Opener;
import ij.measure.Calibration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An output keeps the input's display range only where ImageJ's own commands would. */
class DisplayRangeTest {
  private static final Channel SHOWN = new Channel("", Channel.WHITE, 60_000, 61_000);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "median, 1, true",
    "gaussian --sigma-z 1, 1, true",
    "median --radius-z 1, 1, false",
    "median --radius-z 1, 2, true",
    "convolve --mask 1;2;1 --normalize, 1, false",
    "convolve --mask 1;2;1 --normalize, 2, true",
    "convolve --mask 1;-2;1, 2, false",
    "gaussian --subtract, 1, false",
    "gaussian --subtract, 2, false",
    "chain --steps median;box --subtract, 2, false",
    "dog, 1, false",
    "box --output 32-bit, 1, true"
  })
  void theRangeIsTheInputsOrElseThatOfThePixels(String words, int channels, boolean kept)
      throws IOException {
    Channel[] looks = new Channel[channels];
    Arrays.fill(looks, SHOWN);
    for (String from : List.of("tif", "zarr")) {
      Path input = folder.resolve("in." + from);
      Noise.write(input, Region.ofSize(16, 20, 3, channels, 1), new Calibration(), looks);
      for (String to : List.of("tif", "zarr")) {
        Path output = folder.resolve(from + "." + to);
        Outcome.of(words, input, output).succeeded();
        for (int c = 0; c < channels; c++) {
          assertThat(storedRange(output, c))
              .as("%s", output)
              .isEqualTo(kept ? List.of(SHOWN.min(), SHOWN.max()) : rangeOfPixels(output, c));
        }
      }
    }
  }

  /** A TIFF is opened by ImageJ itself. */
  private static List<Double> storedRange(Path image, int channel) throws IOException {
    if (Files.isDirectory(image)) {
      Channel look = Noise.infoOf(image).channels().get(channel);
      return List.of(look.min(), look.max());
    }
    ImagePlus opened = new Opener().openImage(image.toString());
    if (opened instanceof CompositeImage composite) {
      return List.of(
          composite.getChannelLut(channel + 1).min, composite.getChannelLut(channel + 1).max);
    }
    return List.of(opened.getDisplayRangeMin(), opened.getDisplayRangeMax());
  }

  private static List<Double> rangeOfPixels(Path path, int channel) throws IOException {
    try (ImageFile image = Format.open(path)) {
      Block block = Noise.read(image, image.info().bounds().with(Axis.C, channel, 1));
      DoubleSummaryStatistics values =
          IntStream.range(0, (int) block.bounds().voxels())
              .mapToDouble(block::get)
              .summaryStatistics();
      return List.of(values.getMin(), values.getMax());
    }
  }
}
