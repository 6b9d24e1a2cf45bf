package gpufilters.installed;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.about.Version;
import gpufilters.installed.inside.NoisyDiscs;
import ij.IJ;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Java for Windows, under Wine, whose opencl.dll leads to PoCL. Its drive Z: is the root. */
@Tag("conda")
class WindowsIT {
  @Test
  void theInstallerReplacesOldJarsAndAMacroGivesImageJsPixels(@TempDir Path folder)
      throws IOException {
    Path imageJ = Files.createDirectories(folder.resolve("Image J/plugins")).getParent();
    Path dist = Installation.TARGET.resolve("dist");
    String plugin = "GPU_Filters-" + Version.NUMBER + ".jar";
    Files.copy(dist.resolve("plugins/" + plugin), imageJ.resolve("plugins/GPU_Filters-0.0.9.jar"));
    Files.copy(dist.resolve("jars/jocl-2.0.6.jar"), imageJ.resolve("plugins/jocl-2.0.2.jar"));
    Path images = Files.createDirectory(folder.resolve("images"));
    IJ.saveAsTiff(NoisyDiscs.plane(16, 67, 53), images.resolve("cells.tif").toString());

    try (Xvfb xvfb = new Xvfb()) {
      // The quote is what cmd makes of the end of "Z:\...\Image J\".
      String named = "Z:" + imageJ.toString().replace('/', '\\') + '"';
      assertThat(java(xvfb).with("-jar", "Z:" + Installation.INSTALLER, named).output())
          .contains("Removed", "Restart ImageJ");
      assertThat(imageJ.resolve("plugins").toFile().list()).containsExactly(plugin);
      assertThat(imageJ.resolve("jars").toFile().list()).containsExactly("jocl-2.0.6.jar");

      Installation installation = new Installation(imageJ);
      Path home = imageJ.resolve("home");
      for (String device : new String[] {"opencl", "java"}) {
        Command start =
            java(xvfb)
                .with("-Duser.home=Z:" + home, "-Dplugins.dir=Z:" + imageJ)
                .with("-cp", "Z:" + Installation.IJ, "ij.ImageJ", "-port0");
        assertThat(new Tour(installation, images, device).onWindows(start))
            .hasSize(4)
            .allMatch(Tour.Outcome::isRight)
            .allMatch(outcome -> outcome.infoLine().contains("Java (") == device.equals("java"));
      }
      try (Stream<Path> marks = Files.walk(home.resolve(".cache/gpu-filters/crashes"))) {
        assertThat(marks).as("Windows deletes no open file").noneMatch(Files::isRegularFile);
      }
      new Command("wineserver", "--wait").output();
    }
  }

  private static Command java(Xvfb xvfb) {
    return new Command("wine", Provided.path("GPU_FILTERS_WINDOWS_JAVA"), "-XX:TieredStopAtLevel=1")
        .env("LD_PRELOAD", "")
        .env("DISPLAY", xvfb.display());
  }
}
