package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.about.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The unpacked archive, outside the checkout, with the bare environment of a cron job. */
@Tag("system")
class ArchiveIT {
  @TempDir static Path folder;
  private static Path home;

  @BeforeAll
  static void unpack() throws Exception {
    String name = "gpu-filters-" + Version.NUMBER;
    Path place = Files.createDirectory(folder.resolve("my tools [new]"));
    Path archive = Path.of("target", name + ".zip");
    Child.run(new ProcessBuilder(Child.line("unzip -q", archive, "-d", place))).succeeded();
    home = place.resolve(name);
    Files.createSymbolicLink(folder.resolve("gpu-filters"), home.resolve("bin/gpu-filters"));
    Noise.write(folder.resolve("in.tif"), 2, 20, 30);
  }

  /** The shell makes the odd names, so this works whatever the locale of the test's own JVM. */
  private static Outcome shell(String script) throws Exception {
    Path file = Files.writeString(folder.resolve("script.sh"), "set -e\n" + script);
    ProcessBuilder builder = new ProcessBuilder("sh", file.toString()).directory(folder.toFile());
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return Child.run(builder);
  }

  @Test
  void oddNamesAndLocalesSurvive() throws Exception {
    shell(
            """
            odd='@Zellk\u00f6rper [1] "it'\\''s" \u7d30\u80de 100%'
            mkdir "$odd"
            cp in.tif "$odd/$odd.TIF"
            echo '1 2 1' >"$odd/$odd.txt"
            export JAVA_OPTS='-Duser.language=tr -Duser.country=TR'
            ./gpu-filters convolve --mask-file "$odd/$odd.txt" --resume "$odd" "$odd/$odd"
            ./gpu-filters convolve --mask '1 2 1' --resume "$odd" "$odd/$odd" | grep -q 'finished: 1'
            export JAVA_OPTS='-Duser.language=ar -Duser.country=EG'
            ./gpu-filters minimum --radius 1.5 "$odd/$odd/$odd.TIF" "$odd.zarr"
            ./gpu-filters box "$odd.zarr" odd.tif
            """)
        .succeeded();
    String steps = "convolve mask=[1 2 1]; minimum radius=1.5; box";
    Outcome.of("chain --steps", steps, folder.resolve("in.tif"), folder.resolve("plain.tif"))
        .succeeded();
    assertThat(Noise.readAll(folder.resolve("odd.tif")))
        .isEqualTo(Noise.readAll(folder.resolve("plain.tif")));
  }

  @Test
  void holdsNoSparkAndSaysHowToGetIt() throws Exception {
    assertThat(Folders.names(home.resolve("lib")))
        .noneMatch(name -> name.matches("(spark|scala).*"));
    Noise.write(folder.resolve("in.zarr"), 2, 20, 30);
    shell("./gpu-filters median --spark local in.zarr out.zarr").failed(1, "spark-submit");
  }

  @Test
  void wrongUsageExitsWith2() throws Exception {
    shell("./gpu-filters median").failed(2, "INPUT");
  }

  @Test
  void aLocaleThatIsNotInstalledStillOpensAnyName() throws Exception {
    shell(
            "cp in.tif \u00b5.tif; LANG=xx_XX.UTF-8 ./gpu-filters box \u00b5.tif \u00b5.zarr; test -d \u00b5.zarr")
        .succeeded();
  }

  @Test
  void aNameInAnotherEncodingIsReportedAsSuch() throws Exception {
    String script =
        """
        mkdir -p latin
        name=$(printf 'latin/\\265.tif')
        trap 'rm "$name"' EXIT
        cp in.tif "$name"
        cp in.tif latin/plain.tif
        ./gpu-filters box\s""";
    for (String paths : List.of("\"$name\" x.tif", "in.tif \"$name.zarr\"")) {
      shell(script + paths).failed(2, "not valid in the locale's encoding");
    }
    shell(script + "latin from-latin").failed(1, "not valid in the locale's encoding", "1 of 2");
    assertThat(Folders.names(folder.resolve("from-latin"))).containsExactly("plain.tif");
  }

  /** With no sources beside it, the script builds nothing. */
  @Test
  void theLauncherOfACheckoutNeedsNoLocaleEither() throws Exception {
    Path checkout = folder.resolve("checkout");
    Path target = Files.createDirectories(checkout.resolve("tools/cli/target"));
    Files.createSymbolicLink(target.resolve("gpu-filters"), home);
    Files.copy(
        Path.of("../../bin/gpu-filters"),
        Files.createDirectory(checkout.resolve("bin")).resolve("gpu-filters"));
    shell(
            "cp in.tif \u00e9.tif; bash checkout/bin/gpu-filters box \u00e9.tif \u00e9.zarr; test -d \u00e9.zarr")
        .succeeded();
  }
}
