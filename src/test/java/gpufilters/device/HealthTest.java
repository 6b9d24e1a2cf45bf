package gpufilters.device;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.installed.Command;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drivers that get one family of kernels wrong, or die of it. {@link Probe} checks the pixels. */
@Tag("system")
class HealthTest {
  private static final String IN_JAVA = "ran on Java";

  @TempDir private Path cache;

  private Command probe(Object... steps) {
    return Jvm.running(Probe.class, cache, "-Dgpufilters.test.cpuAsGpu=true").with(steps);
  }

  private List<String> lines(Object... steps) {
    return probe(steps).output().lines().toList();
  }

  private static void assertOnOpenCl(String line) {
    assertThat(line).startsWith("ran on ").doesNotStartWith(IN_JAVA);
  }

  @Test
  void wrongLargeMediansAreSaidOnceAndCostNoOtherFilter() {
    List<String> lines =
        lines("large median:auto", "large median:auto", "large median:gpu", "small median:auto");
    assertThat(lines.get(0)).contains("notice:", "not used for large medians", "wrong pixels");
    assertThat(lines.subList(1, 3)).allMatch(line -> line.startsWith(IN_JAVA));
    assertThat(lines.get(3)).contains("error:", "large medians", "device=java");
    assertOnOpenCl(lines.get(4));
  }

  @Test
  void aCompilerThatFusesKeepsTheMedians() {
    List<String> lines = lines("fusing:auto");
    assertThat(lines.get(0)).contains("not used for Gaussian blurs", "wrong pixels");
    assertThat(lines.get(1)).startsWith(IN_JAVA);
    assertOnOpenCl(lines.get(2));
  }

  /** The first process passes the family's check, so the crash comes in the job's own program. */
  @ParameterizedTest
  @ValueSource(strings = {"halt:auto", "halt at launch:auto"})
  void aFamilyThatKilledTheProcessIsAvoidedUntilItsDeviceIsNamed(String crash) {
    assertOnOpenCl(lines("auto").get(0));
    assertThat(probe(crash).run().exitCode()).isEqualTo(Probe.HALTED);
    List<String> lines = lines(crash, "small median:auto", "report:");
    assertThat(lines.get(0)).contains("not used for Gaussian blurs", "the process ended");
    assertThat(lines.get(1)).startsWith(IN_JAVA);
    assertOnOpenCl(lines.get(2));
    assertThat(lines.get(4)).contains("not used for Gaussian blurs");
    lines("gpu", "auto").forEach(HealthTest::assertOnOpenCl);
  }
}
