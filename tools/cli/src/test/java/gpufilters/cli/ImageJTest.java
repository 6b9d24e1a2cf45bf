package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gpufilters.Filter;
import gpufilters.GpuFilters;
import gpufilters.filters.Filters;
import gpufilters.options.FilterKind;
import ij.CompositeImage;
import ij.IJ;
import ij.ImagePlus;
import ij.io.FileSaver;
import ij.io.Opener;
import ij.measure.Calibration;
import ij.process.ImageProcessor;
import ij.process.LUT;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What ImageJ saved comes back into ImageJ as if the plugin had filtered it. */
class ImageJTest {
  @TempDir Path folder;

  private static ImagePlus noise(int bits, int channels, int slices, int frames) {
    ImagePlus image = IJ.createHyperStack("noise", 53, 41, channels, slices, frames, bits);
    Random random = new Random(bits);
    for (int n = 1; n <= image.getStackSize(); n++) {
      ImageProcessor plane = image.getStack().getProcessor(n);
      for (int i = 0; i < plane.getPixelCount(); i++) {
        plane.setf(i, random.nextInt(1 << Math.min(bits, 24)));
      }
    }
    Calibration scale = image.getCalibration();
    scale.setUnit("um");
    scale.pixelWidth = 0.1;
    scale.pixelHeight = 0.2;
    scale.pixelDepth = 0.5;
    scale.xOrigin = 3;
    scale.frameInterval = 1.5;
    scale.setTimeUnit("min");
    return image;
  }

  private Path save(ImagePlus image) {
    Path file = folder.resolve("in.tif");
    assertThat(new FileSaver(image).saveAsTiff(file.toString())).isTrue();
    return file;
  }

  private static ImagePlus open(Path file) {
    return new Opener().openImage(file.toString());
  }

  private ImagePlus filtered(Path input, String words, Object... arguments) {
    Path output = folder.resolve("out.tif");
    Outcome.of(words, List.of(arguments), input, output).succeeded();
    return open(output);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "16 | project=max",
        "8 | project=sum along=t",
        "32 | project=mean channels=2",
        "24 | project=min",
        "16 | divide channels=1,3"
      })
  void nestsDividesAndProjectsAsThePluginDoes(int bits, String keys) {
    ImagePlus image = noise(bits, bits == 24 ? 1 : 3, 4, 2);
    image.getStack().setSliceLabel("first", 1);
    String steps = "box radius=1 radius_z=1\nchain steps=[minimum; maximum] subtract";
    String flags = "chain --device java --" + keys.replace(" ", " --");
    ImagePlus found = filtered(save(image), flags, "--steps", steps);
    ImagePlus expected =
        GpuFilters.apply(image, Filter.parse("chain", "device=java steps=[" + steps + "] " + keys));
    assertSame(found, expected);
    assertThat(found.getStack().getSliceLabel(1)).isEqualTo(expected.getStack().getSliceLabel(1));
  }

  static Stream<FilterKind> filtersWithDefaults() {
    return Filters.all().stream().filter(kind -> kind != Filters.CONVOLVE && kind != Filters.CHAIN);
  }

  @ParameterizedTest
  @MethodSource("filtersWithDefaults")
  void eachFilterGivesThePluginsPixelsInColourAndUnderAnInvertedLut(FilterKind kind) {
    for (ImagePlus image :
        List.of(noise(24, 1, 2, 1), noise(8, 1, 2, 1), noise(16, 1, 1, 1), noise(16, 2, 2, 1))) {
      if (image instanceof CompositeImage composite) {
        composite.setChannelLut(composite.getChannelLut().createInvertedLut());
      } else if (image.getBitDepth() != 24) {
        image.getProcessor().invertLut();
      }
      Path file = save(image);
      assertThat(open(file).isInvertedLut()).isEqualTo(image.getBitDepth() != 24);
      assertSame(
          filtered(file, kind + " --overwrite --device java"),
          GpuFilters.apply(open(file), Filter.parse(kind.shortName(), "device=java")));
    }
  }

  private static List<int[][]> pixels(ImagePlus image) {
    List<int[][]> planes = new ArrayList<>();
    for (int n = 1; n <= image.getStackSize(); n++) {
      planes.add(image.getStack().getProcessor(n).getIntArray());
    }
    if (image.getBitDepth() == 24) {
      planes.forEach(plane -> Arrays.stream(plane).forEach(x -> Arrays.setAll(x, y -> x[y] << 8)));
    }
    return planes;
  }

  private static void assertSame(ImagePlus found, ImagePlus expected) {
    assertThat(found.getDimensions()).isEqualTo(expected.getDimensions());
    assertThat(found.getBitDepth()).isEqualTo(expected.getBitDepth());
    assertThat(pixels(found).toArray()).isEqualTo(pixels(expected).toArray());
    assertThat(scale(found)).isEqualTo(scale(expected));
  }

  private static List<Object> scale(ImagePlus image) {
    Calibration scale = image.getCalibration();
    return List.of(
        scale.pixelWidth,
        scale.pixelHeight,
        scale.pixelDepth,
        scale.getUnit(),
        scale.xOrigin,
        scale.frameInterval,
        scale.getTimeUnit(),
        scale.getCValue(10));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "16 | 2 | 4 | 3 | gaussian   | --sigma 2 --sigma-z 1.5           | sigma=2 sigma_z=1.5",
        "16 | 2 | 4 | 3 | box        | --radius-z 1 --along t            | radius_z=1 along=t",
        "8  | 1 | 1 | 5 | median     | --radius-z 1                      | radius_z=1",
        "32 | 1 | 4 | 1 | minimum    | --radius 0.3 --scaled             | radius=0.3 scaled",
        "8  | 3 | 1 | 1 | maximum    | --border wrap --device java       | border=wrap",
        "16 | 1 | 2 | 3 | percentile | --percentile 20 --subtract        | percentile=20 subtract",
        "24 | 1 | 4 | 1 | gaussian   | --sigma-z 1                       | sigma_z=1",
        "24 | 1 | 2 | 2 | unsharp    | --output 32-bit                   | output=32-bit",
        "24 | 2 | 2 | 1 | box        | --radius-y 1                      | radius_y=1",
        "8  | 1 | 1 | 1 | dog        | --sigma2 3                        | sigma2=3",
        "32 | 1 | 1 | 1 | box        | --border constant --border-value -5"
            + " | border=constant border_value=-5",
        "32 | 1 | 1 | 1 | convolve   | --mask -1,0,2; --flip             | mask=[-1 0 2;] flip",
        "16 | 1 | 3 | 1 | chain      | --steps median;gaussian           | steps=[median; gaussian]"
      })
  void flagsGiveWhatMacroKeysGive(
      int bits, int channels, int slices, int frames, String name, String flags, String keys) {
    Path input = save(noise(bits, channels, slices, frames));
    assertSame(
        filtered(input, name + " " + flags),
        GpuFilters.apply(open(input), Filter.parse(name, keys)));
  }

  @Tag("system")
  @Test
  void soTheyDoOnOpenCl() {
    flagsGiveWhatMacroKeysGive(
        8, 3, 1, 1, "maximum", "--border wrap --device opencl", "border=wrap");
  }

  @ParameterizedTest
  @CsvSource({"same", "32-bit"})
  void calibratedValuesStayCalibrated(String output) {
    ImagePlus image = noise(16, 1, 1, 1);
    image.getCalibration().setSigned16BitCalibration();
    Path input = save(image);
    assertSame(
        filtered(input, "box --output " + output),
        GpuFilters.apply(open(input), Filter.parse("box", "output=" + output)));
    Outcome.of("box --subtract", input, folder.resolve("x.tif")).failed(1, "--output 32-bit");
  }

  @Test
  void lutsRangesLabelsAndInfoSurvive() {
    CompositeImage image = new CompositeImage(noise(16, 2, 2, 1), IJ.COLOR);
    LUT magenta = LUT.createLutFromColor(Color.MAGENTA);
    magenta.min = 100;
    magenta.max = 900;
    image.setChannelLut(magenta, 2);
    image.getStack().setSliceLabel("Kern \u03b1", 3);
    image.setProperty("Info", "Objective 63\u00d7");

    CompositeImage result = (CompositeImage) filtered(save(image), "median --device java");

    assertThat(result.getMode()).isEqualTo(IJ.COLOR);
    assertThat(result.getChannelLut(2).getBytes()).isEqualTo(magenta.getBytes());
    assertThat(result.getChannelLut(2).max).isEqualTo(900);
    assertThat(result.getStack().getSliceLabel(3)).isEqualTo("Kern \u03b1");
    assertThat(result.getInfoProperty())
        .startsWith("Objective 63\u00d7\nGPU Median")
        .contains("| Java");
  }

  @Test
  void aSingleChannelKeepsItsLut() {
    ImagePlus image = noise(8, 1, 2, 1);
    image.setLut(LUT.createLutFromColor(Color.GREEN));
    assertThat(filtered(save(image), "median").getProcessor().getLut().getRGB(255))
        .isEqualTo(Color.GREEN.getRGB());
  }

  @Test
  void plainImageJOpensOmeTiffWithItsPixelSize() {
    Path input = save(noise(16, 1, 3, 1));
    Path output = folder.resolve("out.ome.tif");
    Outcome.of("median", input, output).succeeded();
    ImagePlus result = open(output);
    assertThat(pixels(result).toArray()).isEqualTo(pixels(filtered(input, "median")).toArray());
    assertThat(result.getCalibration().pixelHeight).isCloseTo(0.2, within(1e-9));
  }

  @Test
  void aPaletteIsFilteredAsItsColours() throws IOException {
    byte[] on = {0, -1};
    byte[] off = {-1, 0};
    BufferedImage picture =
        new BufferedImage(
            3, 1, BufferedImage.TYPE_BYTE_BINARY, new IndexColorModel(1, 2, on, off, off));
    picture.getRaster().setSample(1, 0, 0, 1);
    Path input = folder.resolve("palette.png");
    ImageIO.write(picture, "png", input.toFile());
    assertThat(filtered(input, "box --radius 1").getProcessor().get(1, 0) & 0xffffff)
        .isEqualTo(0x55aaaa);
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "gif", "bmp"})
  void underAnInvertedLutAPictureKeepsItsLevels(String ending) throws IOException {
    ImagePlus image = noise(8, 1, 1, 1);
    image.setCalibration(null);
    image.getProcessor().invertLut();
    Path input = folder.resolve("mask." + ending);
    ImageIO.write(image.getProcessor().getBufferedImage(), ending, input.toFile());

    ImagePlus found = filtered(input, "maximum");

    assertSame(found, GpuFilters.apply(image, Filter.maximum(2)));
    assertThat(found.isInvertedLut()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16, 24, 32})
  void opensCompressedStacks(int bits) {
    ImagePlus image = noise(bits, 1, 3, 2).resize(53 * 8, 41 * 16, "none");
    Path input = save(image);
    assertSame(
        filtered(input, "median --compress"), GpuFilters.apply(open(input), Filter.median(2)));
  }

  @Test
  void aJpegReadsAsInImageJ() {
    Path input = folder.resolve("photo.jpg");
    new FileSaver(noise(24, 1, 1, 1)).saveAsJpeg(input.toString());
    assertSame(filtered(input, "median"), GpuFilters.apply(open(input), Filter.median(2)));
  }
}
