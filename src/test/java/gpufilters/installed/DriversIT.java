package gpufilters.installed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sweep of "GPU Devices...", on drivers other than PoCL. Both share the host's memory. */
@Tag("conda")
class DriversIT {
  private static final Path JSIG = Path.of(System.getProperty("java.home"), "lib", "libjsig.so");

  private static CompletableFuture<Command.Result> intel;
  private static CompletableFuture<Command.Result> rusticl;

  /** A compiler keeps one core busy, so the two run side by side. */
  @BeforeAll
  static void start(@TempDir Path first, @TempDir Path second) throws IOException {
    Path runtime = Provided.path("GPU_FILTERS_INTEL_OPENCL");
    // It needs a later C++ library than the one that Java would load.
    String preload = JSIG + ":" + runtime.resolveSibling("../libstdc++.so.6");
    intel = sweep(first, runtime, command -> command.env("LD_PRELOAD", preload));
    rusticl =
        sweep(
            second,
            Provided.path("GPU_FILTERS_RUSTICL"),
            command -> command.env("LD_PRELOAD", JSIG).env("RUSTICL_ENABLE", "llvmpipe"));
  }

  private static CompletableFuture<Command.Result> sweep(
      Path folder, Path driver, UnaryOperator<Command> setting) throws IOException {
    Path vendors = Files.createDirectory(folder.resolve("vendors"));
    Files.writeString(vendors.resolve("only.icd"), driver + "\n");
    Path macro = Files.writeString(folder.resolve("sweep.ijm"), "run('GPU Devices...', 'sweep');");
    Command command = new Installation(folder).macro(macro, "").env("OCL_ICD_VENDORS", vendors);
    return CompletableFuture.supplyAsync(
        setting.apply(command)::run, work -> new Thread(work).start());
  }

  /** The lines under the device's own. */
  private static List<String> verdicts(CompletableFuture<Command.Result> sweep, String driver) {
    Command.Result result = sweep.join();
    assertThat(result.exitCode()).as("%s", result).isZero();
    assertThat(result.out()).contains(driver);
    assertThat(result.err()).doesNotContain("bug report");
    return result.out().lines().filter(line -> line.startsWith("   ")).map(String::strip).toList();
  }

  @Test
  void intelsRuntimeGivesEveryFiltersPixels() {
    assertThat(verdicts(intel, "Intel(R) OpenCL"))
        .singleElement()
        .asString()
        .matches("([1-9]\\d+) of \\1 filters gave the Java engine's pixels.");
  }

  /** Version 22.3 gets the large medians wrong and cuts long loops short. Later ones may not. */
  @Test
  void rusticlLosesOnlyLargeWindowsAndGivesNoWrongPixel() {
    List<String> verdicts = verdicts(rusticl, "rusticl");
    assertThat(verdicts).last().asString().matches("[1-9]\\d+ of \\d+ filters gave the Java.*");
    assertThat(verdicts.subList(0, verdicts.size() - 1))
        .allMatch(
            line ->
                line.matches(
                    "not used for (large (32-bit )?medians|very large windows), .*wrong pixels.*"));
  }
}
