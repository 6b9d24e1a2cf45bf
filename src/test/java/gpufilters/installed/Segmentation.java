package gpufilters.installed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * One run of the manual's segmentation macro, in a JVM of its own.
 *
 * @param objects the rows of the Results table
 * @param times the filters' times
 * @param accelerated how many planes our engines filtered
 */
record Segmentation(List<String> objects, List<String> times, int accelerated) {
  private static final Path MACRO = Path.of("docs/examples/segment.ijm").toAbsolutePath();

  /** Runs the macro several times over, and reports the last. */
  static Segmentation run(
      Installation installation, Path image, String device, boolean accelerate, int times)
      throws IOException {
    Path driver = Files.createTempFile(installation.folder(), "driver", ".ijm");
    Files.writeString(
        driver,
        """
        run("GPU Filters Options...", "accelerate_builtins=%s");
        for (i = 0; i < %s; i++) {
            print("====");
            runMacro("%s", getArgument());
        }
        print("Accelerated " + call("gpufilters.imagej.builtin.Acceleration.count"));
        """
            .formatted(accelerate, times, MACRO));
    String output =
        installation
            .macro(driver, image.toAbsolutePath())
            .env("GPU_FILTERS_DEVICE", device)
            .output();
    List<String> lines = output.substring(output.lastIndexOf("====")).lines().toList();
    return new Segmentation(
        lines.stream().filter(line -> line.startsWith("Object ")).toList(),
        lines.stream().filter(line -> line.endsWith(" ms")).toList(),
        Integer.parseInt(lines.get(lines.size() - 1).replace("Accelerated ", "")));
  }
}
