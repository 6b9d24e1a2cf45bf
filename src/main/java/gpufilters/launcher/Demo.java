package gpufilters.launcher;

import gpufilters.Filter;
import gpufilters.FilterException;
import gpufilters.GpuFilters;
import ij.ImagePlus;
import ij.io.FileSaver;
import ij.io.Opener;
import ij.process.ByteProcessor;
import ij.process.ImageProcessor;
import ij.process.ShortProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import javax.imageio.ImageIO;

/** `gpu-filters demo`: the four main filters on a generated image of noisy cells. */
public final class Demo {
  private static final int SIZE = 1024;
  private static final int BRIGHTEST = 4095;
  private static final int TIMED_RUNS = 5;
  private static final int PANEL = 320;
  private static final int GAP = 4;

  private Demo() {}

  /** The argument is the folder for the results. */
  public static void main(String[] arguments) {
    Subcommand.run(() -> run(Paths.get(arguments[0])));
  }

  private static void run(Path folder) throws IOException {
    Files.createDirectories(folder);
    ImagePlus sample = new ImagePlus("sample", noisyCells());
    List<ImagePlus> images = new ArrayList<>();
    images.add(sample);
    System.out.println(
        "Filtering a "
            + SIZE
            + " x "
            + SIZE
            + " 16-bit sample. The first call includes start-up and compiling.\n");
    System.out.printf("%-9s %11s %11s  %s%n", "Filter", "First call", "Then", "Result's Info line");
    for (Filter filter :
        Arrays.asList(
            Filter.gaussian(2),
            Filter.box(3),
            Filter.median(3),
            Filter.convolve("1 2 1; 2 4 2; 1 2 1").normalize())) {
      images.add(time(sample, filter));
    }
    Path montage = folder.resolve("montage.png");
    boolean replaces =
        Files.exists(montage)
            || images.stream().anyMatch(image -> Files.exists(fileOf(image, folder)));
    if (replaces && !isEarlierDemo(sample, folder)) {
      throw new FilterException(
          "the demo would replace files in " + folder + ". Name a new or empty folder.");
    }
    for (ImagePlus image : images) {
      Path file = fileOf(image, folder);
      check(new FileSaver(image).saveAsTiff(file.toString()), file);
    }
    check(ImageIO.write(montage(images).getBufferedImage(), "png", montage.toFile()), montage);
    System.out.println(
        "\nWrote the sample, the four results and montage.png (a corner of each, in that order) to "
            + folder);
  }

  private static Path fileOf(ImagePlus image, Path folder) {
    return folder.resolve(image.getTitle() + ".tif");
  }

  private static boolean isEarlierDemo(ImagePlus sample, Path folder) {
    Path file = fileOf(sample, folder);
    ImagePlus found = Files.exists(file) ? new Opener().openTiff(file.toString(), 1) : null;
    return found != null
        && Objects.deepEquals(found.getProcessor().getPixels(), sample.getProcessor().getPixels());
  }

  private static ImagePlus time(ImagePlus sample, Filter filter) {
    double[] milliseconds = new double[1 + TIMED_RUNS];
    ImagePlus result = sample;
    for (int run = 0; run < milliseconds.length; run++) {
      long start = System.nanoTime();
      result = GpuFilters.apply(sample, filter);
      milliseconds[run] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(milliseconds, 1, milliseconds.length);
    System.out.printf(
        Locale.ROOT,
        "%-9s %8.1f ms %8.1f ms  %s%n",
        filter.name(),
        milliseconds[0],
        milliseconds[1 + TIMED_RUNS / 2],
        result.getInfoProperty().trim());
    result.setTitle(filter.name());
    return result;
  }

  /** Bright discs on a gradient, with shot noise and hot pixels. */
  private static ImageProcessor noisyCells() {
    Random random = new Random(1);
    ImageProcessor cells = new ShortProcessor(SIZE, SIZE);
    for (int cell = 0; cell < 260; cell++) {
      cells.setValue(900 + random.nextInt(1600));
      cells.fillOval(
          random.nextInt(SIZE),
          random.nextInt(SIZE),
          24 + random.nextInt(24),
          24 + random.nextInt(24));
    }
    for (int i = 0; i < SIZE * SIZE; i++) {
      double light = cells.get(i) + 300 + 0.2 * (i % SIZE);
      double noisy =
          random.nextInt(60) == 0
              ? BRIGHTEST
              : light + 8 * Math.sqrt(light) * random.nextGaussian();
      cells.set(i, (int) Math.max(0, Math.min(BRIGHTEST, noisy)));
    }
    cells.setMinAndMax(0, BRIGHTEST);
    return cells;
  }

  /** It has no captions, since a server may have no fonts. */
  private static ImageProcessor montage(List<ImagePlus> images) {
    ImageProcessor montage = new ByteProcessor(images.size() * (PANEL + GAP) - GAP, PANEL);
    montage.invert();
    for (int i = 0; i < images.size(); i++) {
      ImageProcessor plane = images.get(i).getProcessor();
      plane.setRoi(0, 0, PANEL, PANEL);
      ImageProcessor corner = plane.crop();
      corner.setMinAndMax(0, 0.8 * BRIGHTEST);
      montage.insert(corner.convertToByte(true), i * (PANEL + GAP), 0);
    }
    return montage;
  }

  private static void check(boolean written, Path file) {
    if (!written) {
      throw new FilterException("could not write " + file);
    }
  }
}
