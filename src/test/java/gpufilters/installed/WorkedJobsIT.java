package gpufilters.installed;

import static gpufilters.installed.Specimen.SIDE;
import static gpufilters.installed.Specimen.bell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gpufilters.installed.Specimen.Place;
import gpufilters.installed.inside.NoisyDiscs;
import ij.IJ;
import ij.ImagePlus;
import ij.measure.ResultsTable;
import ij.plugin.ZProjector;
import ij.process.ByteProcessor;
import ij.process.ImageProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the macros of docs/jobs.md, and draws that page's pictures into target/jobs. */
@Tag("system")
class WorkedJobsIT {
  private static final int GUTTER = 6;

  @TempDir private Path folder;

  @Test
  void theBallRemovesTheHazeAndKeepsTheCells() throws IOException {
    Specimen cells = new Specimen(30, 22, 0, 0);
    ImagePlus hazy =
        cells.image(
            1,
            (x, y, z) ->
                40 + 300 * bell(Math.hypot(x - 150, y - 50), 70) + 150 * cells.discs(x, y, 5));

    ImageProcessor result = run(macro("Uneven background"), hazy).getProcessor();
    draw("background", shown(hazy.getProcessor(), 0, 500), shown(result, 0, 250));

    BiPredicate<Integer, Integer> empty = (x, y) -> cells.distance(x, y) > 9;
    assertThat(values(hazy.getProcessor(), empty).getAverage()).isGreaterThan(150);
    assertThat(values(result, empty).getAverage()).isLessThan(20);
    for (Place cell : cells.objects()) {
      assertThat(values(result, (x, y) -> cell.distance(x, y) < 3).getAverage())
          .isCloseTo(150, within(30.0));
    }
  }

  @Test
  void eachNucleusIsMeasuredOnce() throws IOException {
    Specimen nuclei = new Specimen(28, 22, 0, 0);
    Random hot = new Random(2);
    ImagePlus noisy =
        nuclei.image(
            1,
            (x, y, z) ->
                20 + 0.5 * x + 60 * nuclei.discs(x, y, 10.5) + (hot.nextInt(300) == 0 ? 900 : 0));

    ImageProcessor mask = run(macro("Nuclei before thresholding"), noisy).getProcessor();
    draw("nuclei", shown(noisy.getProcessor(), 0, 220), shown(mask, 0, 255));

    ResultsTable table = table();
    assertThat(table.size()).isEqualTo(nuclei.objects().size());
    for (Place nucleus : nuclei.objects()) {
      assertThat(table.getValue("Area", rowAt(table, nucleus)))
          .isCloseTo(Math.PI * 10.5 * 10.5, within(50.0));
    }
  }

  @Test
  void eachSpotIsListedOnceWithItsSlice() throws IOException {
    Specimen spots = new Specimen(40, 14, 3, 12);
    ImagePlus stack =
        spots.image(
            16,
            (x, y, z) ->
                100
                    + 900 * bell(Math.hypot(x - 96, y - 96), 45)
                    + spots.objects().stream()
                        .mapToDouble(
                            at -> 400 * bell(at.distance(x, y), 1.7) * bell(z - at.plane(), 1.2))
                        .sum());

    ImagePlus pits = run(macro("Spots in 3D"), stack);
    draw(
        "spots",
        shown(ZProjector.run(stack, "max").getProcessor(), 0, 1400),
        shown(ZProjector.run(pits, "min").getProcessor(), -250, 50));

    ResultsTable table = table();
    assertThat(table.size()).isEqualTo(spots.objects().size());
    for (Place spot : spots.objects()) {
      assertThat(table.getValue("Slice", rowAt(table, spot))).isEqualTo(spot.plane() + 1);
    }
  }

  @Test
  void theFieldComesOutEvenAndAsBrightAsItWas() throws IOException {
    Specimen cells = new Specimen(70, 15, 0, 0);
    ImagePlus shaded =
        cells.image(
            1,
            (x, y, z) ->
                9000 * bell(Math.hypot(x - 85, y - 90), 120) * (1 - 0.4 * cells.discs(x, y, 3)));

    ImageProcessor result = run(macro("Flat-field correction"), shaded).getProcessor();
    draw("flat-field", shown(shaded.getProcessor(), 2500, 9500), shown(result, 2500, 9500));

    BiPredicate<Integer, Integer> empty = (x, y) -> cells.distance(x, y) > 7;
    DoubleSummaryStatistics before = values(shaded.getProcessor(), empty);
    DoubleSummaryStatistics after = values(result, empty);
    assertThat(before.getMax() / before.getMin()).isGreaterThan(2);
    assertThat(after.getMax() / after.getMin()).isLessThan(1.25);
    assertThat(result.getStats().mean)
        .isCloseTo(shaded.getProcessor().getStats().mean, within(99.0));
  }

  @Test
  void theTemporalMedianLeavesWhatMovesButOnlyWithRadiusZero() throws IOException {
    int frame = 30;
    Specimen particles = new Specimen(14, 30, 0, 0);
    ImagePlus film =
        particles.image(
            2 * frame,
            (x, y, t) ->
                200
                    + 700 * bell(7 * Math.sin((y + 0.4 * x + 9 * Math.sin(x / 23.0)) / 7), 0.7)
                    + 600 * bell(particles.distance(x - (t - frame), y), 2));
    film.setDimensions(1, 1, 2 * frame);
    String macro = macro("Temporal median");

    ImageProcessor right = run(macro, film).getStack().getProcessor(frame + 1);
    ImageProcessor wrong =
        run(macro.replace("radius=0 ", ""), film).getStack().getProcessor(frame + 1);
    draw(
        "temporal-median",
        shown(film.getStack().getProcessor(frame + 1), 0, 1000),
        shown(right, 0, 600),
        shown(wrong, 0, 600));

    BiPredicate<Integer, Integer> still = (x, y) -> particles.distance(x, y) > 8;
    assertThat(values(right, still).getMax()).isLessThan(150);
    assertThat(values(wrong, still).getMax()).isGreaterThan(300);
    for (Place particle : particles.objects()) {
      assertThat(right.get(particle.x(), particle.y())).isCloseTo(600, within(120));
    }
  }

  @Test
  void thePageHasNoFurtherMacro() throws IOException {
    assertThat(Manual.examples("jobs.md", "ijm")).hasSize(5);
  }

  private static String macro(String heading) throws IOException {
    return Manual.macro("jobs.md", heading);
  }

  /** Gives the image that is active at the end. The input must come through unchanged. */
  private ImagePlus run(String macro, ImagePlus input) throws IOException {
    IJ.saveAsTiff(input, folder.resolve("input.tif").toString());
    String whole =
        """
        folder = getArgument() + "/";
        open(folder + "input.tif");
        %s
        saveAs("Tiff", folder + "result.tif");
        if (nResults > 0) saveAs("Results", folder + "table.csv");
        selectImage("input.tif");
        saveAs("Tiff", folder + "afterwards.tif");
        """
            .formatted(macro);
    new Installation(folder)
        .macro(Files.writeString(folder.resolve("job.ijm"), whole), folder)
        .output();
    assertThat(NoisyDiscs.pixels(open("afterwards.tif"))).isEqualTo(NoisyDiscs.pixels(input));
    return open("result.tif");
  }

  private ImagePlus open(String name) {
    return IJ.openImage(folder.resolve(name).toString());
  }

  private ResultsTable table() throws IOException {
    return ResultsTable.open(folder.resolve("table.csv").toString());
  }

  /** ImageJ's centroids count from the corner of a pixel. */
  private static int rowAt(ResultsTable table, Place place) {
    List<Integer> rows =
        IntStream.range(0, table.size())
            .filter(
                row ->
                    place.distance(table.getValue("X", row) - 0.5, table.getValue("Y", row) - 0.5)
                        < 1.5)
            .boxed()
            .toList();
    assertThat(rows).as("the rows at " + place).hasSize(1);
    return rows.get(0);
  }

  private static DoubleSummaryStatistics values(
      ImageProcessor plane, BiPredicate<Integer, Integer> where) {
    return IntStream.range(0, SIDE * SIDE)
        .filter(i -> where.test(i % SIDE, i / SIDE))
        .mapToDouble(plane::getf)
        .summaryStatistics();
  }

  private static ImageProcessor shown(ImageProcessor plane, double black, double white) {
    ImageProcessor copy = plane.convertToFloatProcessor();
    copy.setMinAndMax(black, white);
    return copy.convertToByte(true);
  }

  private static void draw(String name, ImageProcessor... panels) throws IOException {
    ByteProcessor picture = new ByteProcessor(panels.length * (SIDE + GUTTER) - GUTTER, SIDE);
    picture.set(255);
    for (int i = 0; i < panels.length; i++) {
      picture.insert(panels[i], i * (SIDE + GUTTER), 0);
    }
    Path pictures = Files.createDirectories(Installation.TARGET.resolve("jobs"));
    ImageIO.write(
        picture.getBufferedImage(), "png", pictures.resolve("job-" + name + ".png").toFile());
  }
}
