package gpufilters.installed;

import gpufilters.installed.inside.MenuTour;
import ij.IJ;
import ij.ImagePlus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Puts a folder of images through the four main filters by one way in, and judges the results. */
final class Tour {
  private static final Path SCRIPTS = Installation.TARGET.resolve("test-classes/tour");

  private final Installation installation;
  private final Path images;
  private final String device;

  /** The folder must hold nothing but images. */
  Tour(Installation installation, Path images, String device) {
    this.installation = installation;
    this.images = images.toAbsolutePath();
    this.device = device;
  }

  /** The class path must have {@link MenuTour}, compiled for that Java. */
  List<Outcome> byMenu(Object java, String display, Path classPath) throws IOException {
    Path output = newFolder();
    return judge(
        installation
            .plainImageJ(java, display, classPath)
            .with(MenuTour.class.getName(), images, output),
        output);
  }

  List<Outcome> byMacro() throws IOException {
    Path output = newFolder();
    return judge(installation.macro(SCRIPTS.resolve("tour.ijm"), images + "|" + output), output);
  }

  /** The command starts an ImageJ for Windows, and takes a macro and its argument. */
  List<Outcome> onWindows(Command imageJ) throws IOException {
    Path output = newFolder();
    return judge(
        imageJ.with(
            "-macro", "Z:" + SCRIPTS.resolve("tour.ijm"), "Z:" + images + "|Z:" + output + "|quit"),
        output);
  }

  List<Outcome> byScript() throws IOException {
    Path output = newFolder();
    return judge(
        installation.script(SCRIPTS.resolve("tour.groovy"), "input", images, "output", output),
        output);
  }

  List<Outcome> inFiji(Fiji fiji, Fiji.Way way) throws IOException {
    Path output = newFolder();
    return judge(fiji.tour(way, images, output), output);
  }

  private Path newFolder() throws IOException {
    return Files.createTempDirectory(installation.folder(), "results");
  }

  private List<Outcome> judge(Command command, Path output) throws IOException {
    command.env("GPU_FILTERS_DEVICE", device).output();
    List<Outcome> outcomes = new ArrayList<>();
    try (Stream<Path> files = Files.list(images)) {
      for (Path file : files.sorted().toList()) {
        ImagePlus input = IJ.openImage(file.toString());
        for (MainFilter filter : MainFilter.values()) {
          ImagePlus result =
              IJ.openImage(
                  output
                      .resolve(file.getFileName() + "-" + filter.shortName() + ".tif")
                      .toString());
          String info = result == null ? "" : String.valueOf(result.getInfoProperty()).strip();
          outcomes.add(
              new Outcome(
                  file.getFileName().toString(),
                  filter,
                  filter.verdict(input, result),
                  info.substring(info.lastIndexOf('\n') + 1)));
        }
      }
    }
    return outcomes;
  }

  /** One image through one filter, with the line that the result's Info gained. */
  record Outcome(String image, MainFilter filter, String verdict, String infoLine) {
    boolean isRight() {
      return verdict.equals(MainFilter.IDENTICAL) || verdict.equals(MainFilter.CLOSE);
    }
  }
}
