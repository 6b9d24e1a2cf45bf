package gpufilters.installed;

import gpufilters.installed.inside.NoisyDiscs;
import ij.IJ;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Checks the built plugin on a device, with any images and without Maven. Each image goes through
 * the four main filters by each way in, in ImageJ and in {@link Fiji}, and is compared with
 * ImageJ's own pixels. Then the segmentation macro runs with accelerate_builtins off and on.
 *
 * <p>Run it from the project's folder after {@code mvn verify}, with DISPLAY set and with
 * target/test-classes, ij, scijava-common, parsington and imglib2 on the class path.
 */
public final class Acceptance {
  private static final int SEGMENTATION_RUNS = 4;

  private Acceptance() {}

  /** The arguments are a folder of images and a device. */
  public static void main(String[] arguments) throws IOException {
    if (arguments.length != 2 || System.getenv("DISPLAY") == null) {
      System.err.println("Usage: Acceptance IMAGES DEVICE, with DISPLAY set");
      System.exit(2);
    }
    Path work = Files.createTempDirectory(Installation.TARGET, "acceptance");
    Installation installation = new Installation(work).forTiming();
    boolean passed = tours(installation, imagesIn(Path.of(arguments[0]), work), arguments[1]);
    Path cells = work.resolve("cells.tif");
    IJ.saveAsTiff(NoisyDiscs.plane(16, 4096, 4096), cells.toString());
    passed &= segments(installation, cells, arguments[1]);
    System.out.println(passed ? "PASSED" : "FAILED");
    System.exit(passed ? 0 : 1);
  }

  private static boolean tours(Installation installation, Path images, String device)
      throws IOException {
    Tour tour = new Tour(installation, images, device);
    Map<String, List<Tour.Outcome>> ways = new LinkedHashMap<>();
    String display = System.getenv("DISPLAY");
    ways.put("ImageJ, menu", tour.byMenu(Installation.JAVA, display, Installation.TESTS));
    ways.put("ImageJ, macro", tour.byMacro());
    ways.put("SciJava script", tour.byScript());
    for (Fiji.Way way : Fiji.Way.values()) {
      ways.put("Fiji, " + way, tour.inFiji(new Fiji(installation, display), way));
    }
    ways.forEach(
        (way, outcomes) -> {
          List<String> others =
              outcomes.stream()
                  .filter(outcome -> !outcome.verdict().equals(MainFilter.IDENTICAL))
                  .map(one -> one.image() + " " + one.filter().shortName() + " " + one.verdict())
                  .toList();
          System.out.printf(
              "%-22s %d identical %s%n", way, outcomes.size() - others.size(), others);
        });
    List<Tour.Outcome> all = ways.values().stream().flatMap(List::stream).toList();
    all.stream().map(Tour.Outcome::infoLine).distinct().forEach(System.out::println);
    return !all.isEmpty() && all.stream().allMatch(Tour.Outcome::isRight);
  }

  private static boolean segments(Installation installation, Path image, String device)
      throws IOException {
    Segmentation off = Segmentation.run(installation, image, device, false, SEGMENTATION_RUNS);
    Segmentation on = Segmentation.run(installation, image, device, true, SEGMENTATION_RUNS);
    boolean identical = !off.objects().isEmpty() && off.objects().equals(on.objects());
    System.out.println(
        "\nSegmentation of a generated 4096 x 4096 16-bit image, run "
            + SEGMENTATION_RUNS
            + " of "
            + SEGMENTATION_RUNS);
    System.out.println(
        "accelerate_builtins off: " + off.objects().size() + " objects, " + off.times());
    System.out.println(
        "accelerate_builtins on:  "
            + on.objects().size()
            + " objects, "
            + on.times()
            + ", "
            + on.accelerated()
            + " planes accelerated");
    System.out.println("Results tables: " + (identical ? "identical" : "DIFFERENT"));
    return identical && on.accelerated() > 0;
  }

  /** A copy of the folder with nothing but its images. */
  private static Path imagesIn(Path folder, Path work) throws IOException {
    Path images = Files.createDirectory(work.resolve("images"));
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file :
          files.filter(each -> each.toString().matches("(?i).*\\.(tiff?|png|jpe?g)")).toList()) {
        Files.copy(file, images.resolve(file.getFileName()));
      }
    }
    return images;
  }
}
